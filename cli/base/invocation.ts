import { shellWord } from "../../lib/host/wiring.ts";

/** What to type to run compound again, the way it was run this time. */
export function invocation(): string {
  const fromTask = import.meta.url.startsWith("file:") && import.meta.url.endsWith(".ts") &&
    Deno.env.has("INIT_CWD");
  if (!fromTask) return "compound";
  const deno = Deno.env.get("npm_command") === "exec" ? `npx -y deno@${Deno.version.deno}` : "deno";
  return `${deno} task compound`;
}

/** The flags that were given, each after a space, ready to be pasted into a shell. */
export function spelledFlags(values: Record<string, string | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) => value === undefined ? "" : ` --${name} ${shellWord(value)}`).join("");
}
