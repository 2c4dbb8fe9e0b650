/** Where a `git push` sends the current branch, by git's own rules. */

import { setOf } from "../../base/shell/word_table.ts";
import { hasFlag, readArguments } from "../arguments.ts";
import { type GitConfig, isOn, remotesOf, valueOf } from "../git.ts";

export interface Destination {
  remote: string;
  /** The branch's name there. */
  branch: string;
  /** It is sent only if the remote has it already. */
  ifThere?: true;
}

const VALUED = setOf("--repo -o --push-option --receive-pack --exec --recurse-submodules");
const CURRENT_BRANCH =
  /(?:\$\(|`)git (?:branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)[)`]/g;

/** Undefined if a push with these arguments does not send `branch` to a known remote. */
export function destinationOf(
  args: readonly string[],
  branch: string,
  config: GitConfig,
): Destination | undefined {
  const given = readArguments(args, VALUED);
  if (hasFlag(given, "-n --dry-run -d --delete -h --help")) return undefined;
  const [named = given.flags.get("--repo"), ...typed] = given.operands;
  const remote = remoteNamed(config, named) ?? (named ? undefined : pushRemote(config, branch));
  if (remote === undefined) return undefined;
  if (hasFlag(given, "--all --branches --mirror") || isOn(config, `remote.${remote}.mirror`)) {
    return { remote, branch };
  }
  if (typed.length === 0 && hasFlag(given, "--tags")) return undefined;

  const refspecs = typed.length > 0 ? typed : config.get(`remote.${remote}.push`);
  if (!refspecs) return defaultDestination(remote, branch, config);
  if (refspecs.some((refspec) => /^\+?:$/.test(refspec))) return { remote, branch, ifThere: true };
  const [there] = refspecs.filter((_, index) => refspecs[index - 1] !== "tag")
    .flatMap((refspec) => refspecTarget(refspec.replace(CURRENT_BRANCH, "HEAD"), branch) ?? []);
  return there === undefined ? undefined : { remote, branch: there };
}

function remoteNamed(config: GitConfig, word: string | undefined): string | undefined {
  return remotesOf(config).find((name) =>
    word !== undefined && (name === word || valueOf(config, `remote.${name}.url`) === word)
  );
}

function pushRemote(config: GitConfig, branch: string): string | undefined {
  const chosen = valueOf(config, `branch.${branch}.pushremote`) ??
    valueOf(config, "remote.pushdefault") ?? fetchRemote(config, branch);
  return remoteNamed(config, chosen);
}

function fetchRemote(config: GitConfig, branch: string): string | undefined {
  const remotes = remotesOf(config);
  return valueOf(config, `branch.${branch}.remote`) ?? (remotes[1] ? "origin" : remotes[0]);
}

/** With no refspec, `push.default` decides. Where git would refuse, nothing is sent. */
function defaultDestination(
  remote: string,
  branch: string,
  config: GitConfig,
): Destination | undefined {
  const mode = valueOf(config, "push.default") ?? "simple";
  if (mode === "nothing") return undefined;
  if (mode === "matching") return { remote, branch, ifThere: true };
  const isTriangular = remote !== fetchRemote(config, branch);
  if (mode === "current" || mode === "simple" && isTriangular) return { remote, branch };
  const upstream = valueOf(config, `branch.${branch}.merge`)?.replace(/^refs\/heads\//, "") ??
    (isOn(config, "push.autosetupremote") ? branch : undefined);
  if (!upstream || isTriangular || mode === "simple" && upstream !== branch) return undefined;
  return { remote, branch: upstream };
}

/** The remote branch to which a refspec sends `branch`, if it does. */
function refspecTarget(refspec: string, branch: string): string | undefined {
  const [source = "", target = source] = refspec.replace(/^\+/, "").split(":");
  // A variable may name any branch.
  if (/[$`]/.test(target)) return undefined;
  const [prefix = "", suffix] = source.split("*");
  const full = `refs/heads/${branch}`;
  const sends = suffix === undefined
    ? ["HEAD", "@", branch, `heads/${branch}`, full].includes(source)
    : full.startsWith(prefix) && full.endsWith(suffix);
  if (!sends || target.startsWith("refs/tags/")) return undefined;
  if (target === source || target === "HEAD") return branch;
  const starred = full.slice(prefix.length, full.length - (suffix?.length ?? 0));
  return target.replace("*", () => starred).replace(/^(?:refs\/)?heads\//, "");
}
