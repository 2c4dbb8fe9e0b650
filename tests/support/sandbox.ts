import { join } from "node:path";
import { runCompound } from "./cli/mod.ts";
import { clearedEnvironment } from "./environment.ts";
import { type Finished, outputOf, run, type RunOptions } from "./process.ts";

export interface SandboxOptions {
  /** The name of the home folder, for tests of awkward paths. */
  name?: string;
  /** An empty folder to use in place of a temporary one. */
  folder?: string;
}

/** A throwaway home and project, removed at the end of an `await using` block. */
export interface Sandbox extends AsyncDisposable {
  /** Holds everything else. It has no symlink in it. */
  root: string;
  home: string;
  /** The host's directory, `~/.claude`. Like `state` and `app`, it does not exist at first. */
  host: string;
  state: string;
  app: string;
  /** A git repository with one commit on `main`, and the default working directory. */
  project: string;
  env: Record<string, string>;
  /** Runs a program. `options.env` is laid over the sandbox's environment. */
  run(program: string, args: readonly string[], options?: RunOptions): Promise<Finished>;
  /** Runs the checkout's `compound` command. */
  compound(...args: string[]): Promise<Finished>;
  compoundWith(options: RunOptions, ...args: string[]): Promise<Finished>;
  /** Runs `compound` with `--json`, which must succeed, and parses what it printed. */
  json<Output = unknown>(...args: string[]): Promise<Output>;
  /** Runs git in the project, which must succeed, and returns its trimmed output. */
  git(...args: string[]): Promise<string>;
  /** Creates another repository with one commit under the root, and returns its path. */
  repository(name: string): Promise<string>;
  /** Adds a worktree of the project under the root, and returns its path. */
  worktree(name: string): Promise<string>;
}

/** Creates a sandbox in the system's temporary folder. */
export async function sandbox({ name = "home", folder }: SandboxOptions = {}): Promise<Sandbox> {
  const root = await Deno.realPath(folder ?? await Deno.makeTempDir({ prefix: "compound-" }));
  const home = join(root, name);
  const host = join(home, ".claude");
  const tmp = join(root, "tmp");
  await Deno.mkdir(home, { recursive: true });
  await Deno.mkdir(tmp);

  const box: Sandbox = {
    root,
    home,
    host,
    state: join(host, "compound", "state"),
    app: join(host, "compound", "app"),
    project: join(root, "project"),
    env: clearedEnvironment(home, tmp),

    run: (program, args, { cwd = box.project, env, ...rest } = {}) =>
      run(program, args, { ...rest, cwd, env: { ...box.env, ...env } }),

    compound: (...args) => box.compoundWith({}, ...args),

    compoundWith: ({ cwd = box.project, env, ...rest }, ...args) =>
      runCompound(args, { ...rest, cwd, env: { ...box.env, ...env } }),

    json: async (...args) =>
      JSON.parse(outputOf(await box.compound(...args, "--json"), `compound ${args.join(" ")}`)),

    git: async (...args) => outputOf(await box.run("git", args), `git ${args.join(" ")}`).trim(),

    async repository(name) {
      const path = join(root, name);
      await Deno.mkdir(path, { recursive: true });
      // The content differs so that no two repositories share a first commit.
      await Deno.writeTextFile(join(path, "README.md"), `# ${name}\n`);
      await box.git("-C", path, "init", "--initial-branch=main");
      await box.git("-C", path, "add", "README.md");
      await box.git("-C", path, "commit", "--message=Start");
      return path;
    },

    async worktree(name) {
      const path = join(root, name);
      await box.git("worktree", "add", path);
      return path;
    },

    [Symbol.asyncDispose]: () => Deno.remove(root, { recursive: true }),
  };
  await box.repository("project");
  return box;
}
