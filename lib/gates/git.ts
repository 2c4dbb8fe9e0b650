/** Asking git about a repository that may be a stranger's, whose config can name programs to run. */

import { askProgram } from "./programs.ts";

/** Each key with all its values, the one in force last. Sections and names are in lower case. */
export type GitConfig = ReadonlyMap<string, readonly string[]>;

export interface Repository {
  config: GitConfig;
  /** What git printed, or undefined if it failed. */
  git(args: readonly string[], input?: string): Promise<string | undefined>;
}

/** Nothing is written, so no hook runs; and a partial clone does not fetch what it lacks. */
const QUIET = { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

/** The repository at `directory`. `overlay` is laid over its config, and never reaches git. */
export async function openRepository(
  directory: string,
  deadline: number,
  overlay: readonly string[] = [],
): Promise<Repository> {
  let env: Record<string, string> = QUIET;
  const git: Repository["git"] = async (args, input) => {
    const ended = await askProgram(["git", "-C", directory, ...args], { deadline, env, input });
    return ended?.code === 0 ? ended.stdout : undefined;
  };

  const entries = (await git(["config", "--list", "-z"]) ?? "").split("\0");
  const config = new Map<string, string[]>();
  for (const entry of [...entries, ...overlay.map((pair) => pair.replace("=", "\n"))]) {
    const [spelled = "", value = "true"] = entry.split("\n");
    const key = spelled.replace(/^[^.]+|[^.]+$/g, (name) => name.toLowerCase());
    config.set(key, [...config.get(key) ?? [], value]);
  }
  env = { ...QUIET, ...withoutPrograms(config) };
  return { config, git };
}

export function valueOf(config: GitConfig, key: string): string | undefined {
  return config.get(key)?.at(-1);
}

export function isOn(config: GitConfig, key: string): boolean {
  return /^(?:true|yes|on|1)$/i.test(valueOf(config, key) ?? "");
}

export function remotesOf(config: GitConfig): string[] {
  return [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
}

/** Variables that empty the settings by which looking at a work tree would run a program. */
function withoutPrograms(config: GitConfig): Record<string, string> {
  const keys = ["core.fsmonitor", ...[...config.keys()].filter((key) => key.startsWith("filter."))];
  // The person's own variables of this kind stay in force.
  const first = Number(Deno.env.get("GIT_CONFIG_COUNT")) || 0;
  return Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + keys.length)],
    ...keys.flatMap((key, index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, ""],
    ]),
  ]);
}
