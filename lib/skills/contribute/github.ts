/** What is asked of GitHub, all of it through `gh`. */

import { z } from "zod";
import type { Ended } from "../../base/child.ts";
import { Refusal } from "./refusal.ts";
import { findTool, lookup, outputOf, runTool, type ToolTask, write } from "./tool.ts";

const userShape = z.object({ id: z.int(), login: z.string(), name: z.string().nullish() });

const repositoryShape = z.object({
  full_name: z.string(),
  clone_url: z.string(),
  default_branch: z.string(),
  archived: z.boolean().optional(),
  permissions: z.object({ push: z.boolean() }).optional(),
});

const pullShape = z.object({
  url: z.string(),
  title: z.string(),
  state: z.enum(["OPEN", "MERGED", "CLOSED"]),
  headRefName: z.string(),
  files: z.array(z.object({ path: z.string() })).nullable(),
});

export type User = z.output<typeof userShape>;
export type Repository = z.output<typeof repositoryShape>;
export type Pull = z.output<typeof pullShape>;

/** gh lists no more of one pull request's files. */
export const MOST_FILES_LISTED = 100;
/** The most results of one search that are read. */
const MOST_PULLS = 100;
/** gh's exit code when it has no sign-in. One that has lapsed gets a 401 instead. */
const NEEDS_SIGN_IN = 4;

export async function signedInUser(): Promise<User> {
  const step = lookup("Asking GitHub who you are");
  const ended = await gh(step, ["api", "user"]);
  if (ended.code === NEEDS_SIGN_IN || statusOf(ended) === 401) {
    throw new Refusal("logged_out", "gh is not logged in to GitHub", "Run `gh auth login`");
  }
  return replyOf(step, ended, userShape);
}

/** A repository that can take a pull request, under the name that it has now. */
export async function openRepository(name: string): Promise<Repository> {
  const step = lookup(`Looking up ${name}`);
  const ended = await gh(step, ["api", `repos/${name}`]);
  if (statusOf(ended) === 404) {
    const cause = `There is no repository ${name}, or you may not see it`;
    throw new Refusal("no_upstream", cause, "Check --upstream, and `gh auth status`");
  }
  const repository = replyOf(step, ended, repositoryShape);
  if (!repository.archived) return repository;
  throw new Refusal("no_upstream", `${name} is archived`, "Propose the skill somewhere else");
}

/**
 * The pull requests that may propose a skill: those that mention its name, and those from its
 * `branch`. The second lookup is exact, and finds a proposal that the search has yet to index.
 */
export async function pullsAbout(
  { full_name }: Repository,
  skill: string,
  branch: string,
): Promise<Pull[]> {
  const step = lookup(`Searching the pull requests of ${full_name}`);
  const fields = Object.keys(pullShape.shape).join(",");
  const flags = ["--repo", full_name, "--state", "all", "--limit", `${MOST_PULLS}`];
  const list = async (...filter: string[]): Promise<Pull[]> => {
    const ended = await gh(step, ["pr", "list", ...flags, ...filter, "--json", fields]);
    return replyOf(step, ended, z.array(pullShape));
  };
  return [...await list("--search", `"${skill}" in:title,body`), ...await list("--head", branch)];
}

/**
 * Brings a fork's default branch up to date. Without that, a push carries the upstream's commits too,
 * and GitHub refuses it if one changes a workflow. A fork that cannot be synced may still take it.
 */
export async function syncFork({ full_name, default_branch: branch }: Repository): Promise<void> {
  await post(lookup(`Syncing ${full_name}`), `repos/${full_name}/merge-upstream`, { branch });
}

/** GitHub answers with the person's fork if there is one already, whatever it is called. */
export async function forkOf({ full_name }: Repository): Promise<Repository> {
  const nextStep = "Nothing was pushed. Check that it may be forked, and try again";
  const step = write(`Forking ${full_name}`, nextStep);
  return replyOf(step, await post(step, `repos/${full_name}/forks`, {}), repositoryShape);
}

/** Gives the URL of the new pull request. `head` is `OWNER:BRANCH`. */
export async function openPull(
  { full_name, default_branch: base }: Repository,
  pull: { head: string; title: string; body: string },
): Promise<string> {
  const byHand = `gh pr create --repo ${full_name} --head ${pull.head}`;
  const step = write(
    "Opening the pull request",
    `The branch is pushed. Open it with \`${byHand}\``,
  );
  const ended = await post(step, `repos/${full_name}/pulls`, { ...pull, base });
  return replyOf(step, ended, z.object({ html_url: z.string() })).html_url;
}

function gh(step: ToolTask, args: readonly string[], input?: string): Promise<Ended> {
  return runTool(step, [findTool("gh"), ...args], { input });
}

function post(step: ToolTask, endpoint: string, body: object): Promise<Ended> {
  return gh(step, ["api", endpoint, "--method", "POST", "--input", "-"], JSON.stringify(body));
}

function statusOf({ code, stderr }: Ended): number | undefined {
  return code === 0 ? undefined : Number(/\bHTTP (\d{3})\b/.exec(stderr)?.[1]);
}

function replyOf<Shape extends z.ZodType>(
  step: ToolTask,
  ended: Ended,
  shape: Shape,
): z.output<Shape> {
  const text = outputOf(step, ended);
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    throw new Refusal(step.failure, `${step.what} gave a reply that cannot be read`, step.nextStep);
  }
}
