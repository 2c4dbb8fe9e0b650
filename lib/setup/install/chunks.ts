/** The bundler splits each bundle into chunks: some are loaded at its start, the rest on demand. */

import { type HookChunks, shellWord } from "../../host/wiring.ts";

/** Gives the text of a release's file, by its name. */
type Reader = (name: string) => string | undefined;

/** Whether the bundler would give a chunk this name, which ends in a hash of its content. */
export function isChunk(name: string): boolean {
  return /^[\w.-]+-[A-Z2-7]{8}\.js$/.test(name);
}

/** The chunks without which a bundle cannot start, and so cannot catch the error itself. */
export function chunksAtStart(bundle: string, read: Reader): string[] {
  const needed = new Set([bundle]);
  for (const name of needed) {
    const imports = (read(name) ?? "").matchAll(/\b(?:from|import)"\.\/([^"]+)"/g);
    for (const [, chunk] of imports) if (isChunk(chunk!)) needed.add(chunk!);
  }
  return [...needed].slice(1);
}

/**
 * Deno reads every file that an `import("…")` names before it runs a line: for the CLI, the code of
 * all the commands, and for a command, all that it might go on to load. This makes those names computed.
 */
export function withLateImports(files: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(Object.entries(files).map(([name, code]) => [name, lateImports(code)]));
}

export function lateImports(code: string): string {
  return code.replaceAll('import("./', 'import("."+"/');
}

export function hookChunks(read: Reader): HookChunks {
  return {
    call: chunksAtStart("call.js", read),
    session: chunksAtStart("session.js", read),
    review: chunksAtStart("review.js", read),
    gates: chunksAtStart("gates.js", read),
  };
}

/** Shell lines that stop a launcher, with a remedy, if one of `names` is missing from `$app`. */
export function stopWithout(names: readonly string[], remedy: string): string {
  return `for file in ${names.join(" ")}; do
  [ -r "$app/$file" ] && continue
  printf 'error: %s is missing\\n  %s\\n' "$app/$file" ${shellWord(remedy)} >&2
  exit 1
done`;
}
