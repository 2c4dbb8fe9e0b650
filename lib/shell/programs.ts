/** What common programs do with their arguments. An unknown program gets the usual conventions. */

function setOf(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

function tableOf(rows: Record<string, string>): ReadonlyMap<string, ReadonlySet<string>> {
  return new Map(
    Object.entries(rows).flatMap(([names, words]) =>
      names.split(", ").map((name) => [name, setOf(words)] as const)
    ),
  );
}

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
});

/** Wrappers that make no difference to whether the program works. */
export const IDLE_WRAPPERS = setOf("env time nohup exec nice stdbuf timeout gtimeout caffeinate");

export const SHELLS = setOf("sh bash zsh dash ksh");

/** Programs whose first argument is a script to run. */
export const INTERPRETERS = setOf(
  "sh bash zsh dash source . python python2 python3 py node tsx ts-node bun ruby perl php",
);

/** Where the wrapped program begins, if the word at `start` is a wrapper. */
export function afterWrapper(
  name: string,
  words: readonly string[],
  start: number,
): number | undefined {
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

/** Programs that look and change nothing. */
export const READERS = setOf(`
  ls tree eza exa lsd cat bat head tail less more wc stat file du df pwd echo printf true false : [
  test which type whereis command whoami id date uname hostname printenv env ps pgrep lsof
  grep egrep fgrep ggrep rg ag ack find fd diff cmp comm sort uniq cut tr nl column awk gawk sed gsed
  jq yq xxd od hexdump strings nm ldd realpath readlink basename dirname md5 md5sum shasum
  sha256sum man cd pushd popd sleep`);

/** Programs that arrange files and processes, which is seldom the point of a command line. */
export const HOUSEKEEPERS = setOf(
  "rm rmdir mkdir cp mv ln touch tee chmod chown kill pkill killall",
);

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
  "mvn": "-pl -f -P",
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

/** The subcommand among a program's arguments: none, one word or two. */
export function subcommandOf(program: string, args: readonly string[]): string[] {
  if (WITHOUT_SUBCOMMANDS.has(program)) return [];
  const valued = LEADING_FLAGS.get(program);
  const found: string[] = [];
  for (let index = 0, word; (word = args[index]) !== undefined; index++) {
    if (/^[-+]|^\w+=/.test(word)) {
      // After an unknown program's flag, a word may as well be that flag's value.
      if (!valued && !word.includes("=")) break;
      if (valued?.has(word) && !(word === "-j" && !/^\d/.test(args[index + 1] ?? ""))) index++;
      continue;
    }
    const looksLikeOne = /^[a-z][a-z0-9]*(?:[:_-][a-z][a-z0-9]*)*$/i.test(word) &&
      !/\d.*\d/.test(word.replace("e2e", ""));
    if (!looksLikeOne && !(program === "mix" && /^[a-z_.]+$/.test(word))) break;
    found.push(word);
    const groups = GROUPS.get(program);
    if (found.length === 2 || !(groups?.has(word) || groups?.has("*"))) break;
  }
  return found;
}

/** Programs that do one another's job. */
const FAMILIES = [
  "npm pnpm yarn bun deno",
  "node bun deno tsx ts-node",
  "pip pip3 uv pipx poetry conda",
  "python python2 python3 py",
  "docker docker-compose podman",
  "grep egrep ggrep rg ag ack",
  "find fd tree ls",
  "curl wget",
  "make gmake just",
  "gradle gradlew",
  "mvn mvnw",
  "jest vitest",
  "md5 md5sum",
  "shasum sha256sum",
  "apt apt-get brew dnf yum apk",
].map(setOf);

export function inOneFamily(first: string, second: string): boolean {
  return FAMILIES.some((family) => family.has(first) && family.has(second));
}
