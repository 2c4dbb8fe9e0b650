/** Telling a subcommand from the other arguments. An unknown program gets the usual conventions. */

import { HOUSEKEEPERS, inOneFamily, READERS, SHELLS } from "./programs.ts";
import { setOf, tableOf } from "./word_table.ts";

const LONGEST_SUBCOMMAND = 60;

/** Programs whose first argument is a thing to work on, however much it looks like a subcommand. */
const WITHOUT_SUBCOMMANDS = setOf(`
  ${[...READERS, ...HOUSEKEEPERS, ...SHELLS].join(" ")} source . export unset set eval open tar zip
  unzip curl wget ssh scp rsync ping psql mysql sqlite3 createdb dropdb python python2 python3 py
  node ruby perl php java lua tsx ts-node gcc g++ cc clang clang++ rustc javac tsc cmake pytest
  unittest venv jest mocha rspec phpunit mypy pyright pylint flake8 black isort eslint prettier`);

/** Flags that may stand before a subcommand and take a value. */
const LEADING_FLAGS = tableOf({
  "git": "-C -c --git-dir --work-tree",
  "make, gmake, just": "-C -f -j --directory --file",
  "npm, pnpm, yarn, bun": "-C -F -w --prefix --workspace --filter --dir --cwd",
  "docker, podman, docker-compose": "-f -p -H --file --context --profile --env-file",
  "kubectl, helm": "-n --namespace --context --kubeconfig",
  "gh": "-R --repo",
  "aws, gcloud": "--profile --region --project",
  "uv": "--directory --project",
  "mvn, mvnw": "-pl -f -P",
  "cargo": "-Z --config",
});

/** Subcommands that only name a group of further ones. `*` stands for all. */
const GROUPS = tableOf({
  "npm, pnpm, yarn, bun, composer": "run run-script",
  "deno": "task",
  "uv": "pip tool python",
  "go": "mod tool",
  "git": "stash worktree remote submodule",
  "docker, podman": "compose buildx container image network volume system",
  "gh, glab, aws, gcloud, az": "*",
});

/** Whether a program is one whose arguments are known to be its own, and no command to run. */
export function isKnownProgram(program: string): boolean {
  return [WITHOUT_SUBCOMMANDS, LEADING_FLAGS, GROUPS].some((table) => table.has(program)) ||
    inOneFamily(program, program) || program === "compound";
}

/** The subcommand among a program's arguments: none, one word or two. */
export function subcommandOf(program: string, args: readonly string[]): string[] {
  if (WITHOUT_SUBCOMMANDS.has(program)) return [];
  const valued = LEADING_FLAGS.get(program);
  const groups = GROUPS.get(program);
  const found: string[] = [];
  for (let index = 0, word; (word = args[index]) !== undefined; index++) {
    if (/^[-+]|^\w+=/.test(word)) {
      // After an unknown program's flag, a word may as well be that flag's value.
      if (!valued && !word.includes("=")) break;
      const isBareJobs = word === "-j" && !/^\d/.test(args[index + 1] ?? "");
      if (valued?.has(word) && !isBareJobs) index++;
      continue;
    }
    if (!looksLikeSubcommand(program, word)) break;
    found.push(word);
    if (found.length === 2 || !(groups?.has(word) || groups?.has("*"))) break;
  }
  return found;
}

function looksLikeSubcommand(program: string, word: string): boolean {
  if (program === "mix" && /^[a-z_.]+$/.test(word)) return true;
  if (word.length > LONGEST_SUBCOMMAND) return false;
  const looksLikeId = /\d.*\d/.test(word.replace(/e2e|i18n|a11y/, ""));
  return /^[a-z][a-z0-9]*(?:[:_-][a-z][a-z0-9]*)*$/i.test(word) && !looksLikeId;
}
