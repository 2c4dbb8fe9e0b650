/**
 * Preloaded into an installer, this kills it just before it first commits a path that matches
 * KILL_BEFORE. Every file is written under another name and then renamed, so a kill at any other
 * moment leaves one of these states too.
 */

const fatal = RegExp(Deno.env.get("KILL_BEFORE")!);
const { mkdirSync, renameSync } = Deno;

/** Each path so far on a line of its own, so that a pattern can also say what has to come first. */
let committed = "";

function beforeCommitting(path: string | URL): void {
  committed += `\n${path}`;
  if (fatal.test(committed)) Deno.kill(Deno.pid, "SIGKILL");
}

Deno.mkdirSync = (path, options) => (beforeCommitting(path), mkdirSync(path, options));
Deno.renameSync = (from, to) => (beforeCommitting(to), renameSync(from, to));
