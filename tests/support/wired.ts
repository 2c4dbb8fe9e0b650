import { join } from "node:path";
import type { Payload } from "./payloads.ts";

/** One entry of the `hooks` in the host's settings. */
export interface WiredHook {
  command: string;
  /** With these, the host runs `command` without a shell. */
  args?: string[];
  /** A permission rule, such as `Bash(git commit *)`, that the call must match. */
  if?: string;
}

interface Settings {
  hooks?: Record<string, { matcher?: string; hooks: WiredHook[] }[]>;
}

/** The shells that stand behind `/bin/sh` on the usual systems. */
export const POSIX_SHELLS: [string, ...string[]][] = [["dash"], ["bash"], ["bash", "--posix"], [
  "busybox",
  "sh",
]];

/** The hooks that the host would start for a payload, by the settings in its directory. */
export function wiredHooks(host: string, payload: Payload): WiredHook[] {
  // Decoding drops a byte order mark, which the host accepts.
  const text = new TextDecoder().decode(Deno.readFileSync(join(host, "settings.json")));
  const settings: Settings = JSON.parse(text);
  const subject = payload.tool_name ?? payload.source ?? payload.trigger ?? payload.reason;
  return (settings.hooks?.[payload.hook_event_name] ?? [])
    .filter(({ matcher }) => typeof subject !== "string" || matches(matcher, subject))
    .flatMap(({ hooks }) => hooks)
    .filter((hook) => "command" in hook)
    .filter((hook) => hook.if === undefined || meetsRule(hook.if, payload));
}

/** The program and arguments with which the host starts a hook. */
export function commandLine({ command, args }: WiredHook): [program: string, args: string[]] {
  return args ? [command, args] : ["/bin/sh", ["-c", command]];
}

function matches(matcher: string | undefined, subject: string): boolean {
  if (!matcher || matcher === "*") return true;
  const listsNames = /^[\w|, -]+$/.test(matcher);
  return listsNames ? matcher.split(/[|, ]+/).includes(subject) : RegExp(matcher).test(subject);
}

/** Close to the host for plain commands. Test anything finer on the host itself. */
function meetsRule(rule: string, { tool_name, tool_input }: Payload): boolean {
  const [, tool, glob = "*"] = /^([^(]+)(?:\((.*)\))?$/.exec(rule) ?? [];
  if (tool !== tool_name) return false;
  const pattern = RegExp(`^${glob.split("*").map(RegExp.escape).join(".*")}$`, "s");
  return String(tool_input?.command ?? tool_input?.file_path)
    .split(/&&|\|\||[;|\n]/)
    .some((part) => pattern.test(part.trim().replace(/^(\w+=\S* +)+/, "")));
}
