/** Programs that run another program. */

import { setOf, tableOf } from "./word_table.ts";

/** Programs that run the rest of their line, each with those of its flags that take a value. */
const WRAPPERS = tableOf({
  "env": "-u -C",
  "time, nohup, command, builtin, exec, caffeinate, xvfb-run, unbuffer": "",
  "nice": "-n",
  "stdbuf": "-i -o -e",
  "timeout, gtimeout": "-s -k --signal --kill-after",
  "sudo, doas": "-u -g -C -D",
  "xargs": "-I -n -P -L -d -a -s",
  "npx, bunx, pnpx, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, bun x": "-p --package",
  "uv run, uvx":
    "--with --python -p --project --directory --extra --group --package --from --env-file",
  "poetry run, pipenv run, pdm run, hatch run, rye run, pipx run, bundle exec": "",
  "conda run, mamba run, micromamba run": "-n --name -p --prefix",
  "python -m, python3 -m, py -m": "",
  "cross-env, corepack": "",
});

const FIRST_WORDS = new Set(WRAPPERS.keys().map((wrapper) => wrapper.split(" ")[0]));

/** Wrappers that make no difference to whether the program works. */
export const IDLE_WRAPPERS = setOf("env time nohup exec nice stdbuf timeout gtimeout caffeinate");

/** Where the wrapped program begins, if the word at `start` is a wrapper. */
export function afterWrapper(
  name: string,
  words: readonly string[],
  start: number,
): number | undefined {
  if (!FIRST_WORDS.has(name)) return undefined;
  const twoWords = WRAPPERS.get(`${name} ${words[start + 1]}`);
  const valued = twoWords ?? WRAPPERS.get(name);
  if (!valued || name === "command" && /^-[vV]/.test(words[start + 1] ?? "")) return undefined;
  let index = start + (twoWords ? 2 : 1);
  for (let word; (word = words[index]) !== undefined && /^-|^\w+=/.test(word); index++) {
    if (valued.has(word)) index++;
  }
  if (name.endsWith("timeout")) index++;
  return index < words.length ? index : undefined;
}
