/** Which GitHub repository a run clones or writes to. Each is given as `owner/name`. */

import { argumentsOf, programOf } from "../../base/shell/part.ts";
import { setOf, tableOf } from "../../base/shell/word_table.ts";
import { gitCallOf } from "../../store/project/git_call.ts";
import type { Run } from "../../store/project/runs.ts";
import { type Arguments, hasFlag, readArguments } from "../arguments.ts";
import { type GitConfig, remotesOf, valueOf } from "../git.ts";

/** The repository that gh takes from the remotes of the working directory. */
export const HERE = ".";

const WRITES = tableOf({
  "pr": "create new comment review edit merge close reopen ready lock unlock update-branch revert",
  "issue": "create new comment edit close reopen delete develop transfer pin unpin lock unlock",
  "release": "create new edit upload delete delete-asset",
  "label": "create edit delete",
  "workflow": "run enable disable",
  "run": "cancel delete rerun",
  "secret, variable": "set delete",
  "repo": "clone fork edit archive unarchive delete",
});

const GH_VALUED = setOf(`-R --repo -b --body -t --title -F --body-file --field --raw-field --input
  -X --method -H --header --head -B --base -q --jq --hostname --template --cache
  --description --homepage --default-branch --visibility --add-topic --remove-topic --org
  --fork-name --remote-name --upstream-remote-name`);
const API_VALUED = new Set([...GH_VALUED, "-f", "-p", "--preview"]);
const CLONE_VALUED = setOf(`-b --branch -o --origin -c --config -u --upload-pack -j --jobs --depth
  --reference --reference-if-able --template --filter --separate-git-dir --shallow-since
  --shallow-exclude --revision --server-option`);

const GITHUB = /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?(?:www\.|ssh\.)?github\.com(?::\d+\/|:\/?|\/)/i;
const OWNER_AND_NAME = /^([a-z\d][\w-]*\/(?!\.\.?(?:\/|$))[\w.-]+?)(?:\.git)?(?:[/#?]|$)/i;

/** `env` is the environment that the command line starts with. */
export function targetOf(run: Run, env: Readonly<Record<string, string>>): string | undefined {
  const git = gitCallOf(run);
  if (git?.subcommand === "clone") {
    return repositoryAt(readArguments(git.args, CLONE_VALUED).operands[0] ?? "");
  }
  if (programOf(run.part) !== "gh") return undefined;
  const args = argumentsOf(run.part);
  const given = readArguments(args, args[0] === "api" ? API_VALUED : GH_VALUED);
  if (hasFlag(given, "-h --help --dry-run --list")) return undefined;

  const { GH_REPO, GH_HOST } = { ...env, ...run.variables };
  const chosen = given.flags.get("--repo") ?? given.flags.get("-R") ?? (GH_REPO || HERE);
  const named = given.operands[0] === "api" ? apiTarget(given, chosen) : verbTarget(given, chosen);
  if (named === undefined || named === HERE) return named;
  const host = given.flags.get("--hostname") ?? (GH_HOST || "github.com");
  return repositoryAt(/^[\w-]+\/[^/]+$/.test(named) ? `${host}/${named}` : named);
}

function verbTarget(given: Arguments, chosen: string): string | undefined {
  const [group = "", verb = "", subject] = given.operands;
  if (!WRITES.get(group)?.has(verb)) return undefined;
  if (group === "repo") return subject ?? chosen;
  // These are kept for an organisation or a person, and not for a repository.
  if (/^(?:secret|variable)$/.test(group) && hasFlag(given, "-o --org -u --user")) return undefined;
  return /^https?:\/\/\S+\/(?:issues|pull)\/\d/.test(subject ?? "") ? subject : chosen;
}

function apiTarget(given: Arguments, chosen: string): string | undefined {
  const implied = hasFlag(given, "-f -F --field --raw-field --input") ? "POST" : "GET";
  const method = given.flags.get("--method") ?? given.flags.get("-X") ?? implied;
  if (/^(?:GET|HEAD)$/i.test(method)) return undefined;
  const endpoint = /^(?:https:\/\/api\.github\.com)?\/?repos\/([^/]+\/[^/?]+)/;
  const named = endpoint.exec(given.operands[1] ?? "")?.[1];
  return named === "{owner}/{repo}" || named === ":owner/:repo" ? chosen : named;
}

/** The repository that gh works on in a checkout: the one set as its default, else the likeliest. */
export function defaultRepository(config: GitConfig): string | undefined {
  const rank = (name: string): number => ["origin", "github", "upstream"].indexOf(name);
  const remotes = remotesOf(config).sort((a, b) => rank(b) - rank(a)).map((name) => ({
    repository: repositoryAt(valueOf(config, `remote.${name}.url`) ?? ""),
    resolved: valueOf(config, `remote.${name}.gh-resolved`),
  })).filter(({ repository }) => repository);
  const { repository, resolved = "base" } = remotes.find((each) => each.resolved) ?? remotes[0] ??
    {};
  return resolved === "base" ? repository : repositoryAt(`github.com/${resolved}`);
}

/** Only github.com is ever asked: a host that a command names could be anybody's. */
function repositoryAt(address: string): string | undefined {
  const start = GITHUB.exec(address)?.[0];
  return start && OWNER_AND_NAME.exec(address.slice(start.length))?.[1]?.toLowerCase();
}
