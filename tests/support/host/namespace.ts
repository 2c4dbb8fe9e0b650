import { fileURLToPath } from "node:url";
import { run } from "../process.ts";

const LOOPBACK = fileURLToPath(import.meta.resolve("./loopback.ts"));

/** `unshare` and what follows it: a shell that raises loopback, then becomes the command. */
const PREFIX = [
  "unshare",
  "--net",
  ...(Deno.uid() === 0 ? [] : ["--map-root-user"]),
  "/bin/sh",
  "-c",
  '"$0" run --no-config --allow-ffi "$1" && shift && exec "$@"',
  Deno.execPath(),
  LOOPBACK,
];

let prefix: Promise<string[]> | undefined;

/**
 * The words that, put before a command, leave it no network but a loopback of its own. Where the
 * system allows no such namespace there are none, and a warning says so.
 */
export function namespacePrefix(): Promise<string[]> {
  return prefix ??= probe();
}

async function probe(): Promise<string[]> {
  const env = Deno.env.toObject();
  const { code, stderr } = await run("/usr/bin/env", [...PREFIX, "true"], { env });
  if (code === 0) return PREFIX;
  // deno-lint-ignore no-console
  console.warn(`warning: Claude Code runs without a network namespace (${stderr.trim()})`);
  return [];
}
