/** From a command line to what reports are made from: the person's own history, or the sample. */

import { resolve } from "node:path";
import { UserError } from "../../lib/base/errors.ts";
import { findHome } from "../../lib/base/home.ts";
import { parentOf, toForwardSlashes } from "../../lib/base/paths.ts";
import type { Launch } from "../../lib/host/session_files.ts";
import { shellWord } from "../../lib/host/wiring.ts";
import type { Depth } from "../../lib/learn/scan/plan.ts";
import { isInstalled } from "../../lib/setup/install/installed.ts";
import { realPath } from "../../lib/store/project/checkout.ts";
import { findCheckout } from "../../lib/store/project/records.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { readSettings } from "../../lib/store/settings/settings.ts";
import { JSON_FLAG, type Values } from "../base/command.ts";
import {
  filterOf,
  HISTORY_FLAGS,
  openHistory,
  openWorkspace,
  parseSince,
} from "../base/context.ts";
import { ownProject } from "../base/own_project.ts";
import { scanWithProgress } from "../base/progress.ts";
import { type Report, type ReportInputs, show } from "./report.ts";

export const REPORT_FLAGS = {
  since: HISTORY_FLAGS.since,
  project: HISTORY_FLAGS.project,
  sample: { help: "Report on a made-up history, and keep nothing" },
  ...JSON_FLAG,
} as const;

export const ALL_FLAG = {
  all: { help: "Count usage for all time, not for the last 7 days" },
} as const;

export type ReportFlags = Values<typeof REPORT_FLAGS> & { transcripts?: string; all?: boolean };

/** The body of a command that prints one report. */
export function runReport<Data extends object>(
  report: Report<Data>,
  depth?: Depth | "nothing",
): (flags: ReportFlags) => Promise<void> {
  return async (flags) => {
    using inputs = await openInputs(flags, depth);
    await show(report, inputs, flags);
  };
}

/** Opens the inputs. Their index is brought up to date as far as the report needs. */
export async function openInputs(
  flags: ReportFlags,
  depth: Depth | "nothing" = "calls",
): Promise<ReportInputs & Disposable> {
  checkFlags(flags);
  using stack = new DisposableStack();
  const { workspace, start } = flags.sample ? await openSample(stack) : openOwn(stack, flags);
  const history = stack.use(openHistory(workspace, flags.transcripts));
  if (depth !== "nothing") await scanWithProgress(history, { depth });
  const { root, project } = findCheckout(workspace.store, start.directory);
  const filter = filterOf(workspace, history, flags);
  const inputs: ReportInputs = {
    stores: history,
    transcripts: history.path,
    filter,
    flags: {
      history: flags.sample ? ["--sample"] : repeatFlag("transcripts", flags),
      filter: [...repeatFlag("since", flags), ...repeatFlag("project", flags)],
    },
    installed: isInstalled(workspace.home),
    all: flags.all ?? false,
    sessionProject: flags.sample || flags.transcripts ? undefined : ownProject(workspace),
    launch: { ...start, host: toForwardSlashes(workspace.home.host), root, project },
    settings: readSettings(workspace.home.state, filter.project),
  };
  const held = stack.move();
  return { ...inputs, [Symbol.dispose]: () => held.dispose() };
}

/** A flag as it has to be typed again, if it was given. */
function repeatFlag(name: "transcripts" | "since" | "project", flags: ReportFlags): string[] {
  const value = flags[name];
  return value === undefined ? [] : [`--${name} ${shellWord(value)}`];
}

function checkFlags({ sample, transcripts, project, since, all }: ReportFlags): void {
  parseSince(since);
  if (all && since) throw new UserError("--all and --since contradict each other", "Leave one out");
  if (sample && (transcripts || project)) {
    throw new UserError(
      "The sample is a history of its own",
      "Leave out --transcripts and --project",
    );
  }
}

interface OpenedWorkspace {
  workspace: Workspace;
  start: Pick<Launch, "user" | "directory" | "env">;
}

function openOwn(stack: DisposableStack, { project = "." }: ReportFlags): OpenedWorkspace {
  const workspace = stack.use(openWorkspace());
  const env = Deno.env.toObject();
  const user = toForwardSlashes(
    env.HOME || env.USERPROFILE || parentOf(toForwardSlashes(workspace.home.host)),
  );
  // A working directory that has been deleted cannot be resolved.
  const typed = workspace.here.root === "/" && project === "."
    ? "/"
    : toForwardSlashes(resolve(project));
  return { workspace, start: { user, directory: realPath(typed) ?? typed, env } };
}

async function openSample(stack: DisposableStack): Promise<OpenedWorkspace> {
  const made = Deno.makeTempDirSync({ prefix: "compound-sample-" });
  stack.defer(() => Deno.removeSync(made, { recursive: true }));
  const user = toForwardSlashes(Deno.realPathSync(made));
  const workspace = stack.use(openWorkspace(findHome(`${user}/.claude`)));
  const { playSample } = await import("../../lib/report/sample/play.ts");
  const directory = await playSample(workspace.home, workspace.store);
  return { workspace, start: { user, directory, env: {} } };
}
