import { UserError } from "../../../lib/base/errors.ts";
import { findHome } from "../../../lib/base/home.ts";
import { counted } from "../../../lib/base/text.ts";
import { writeSample } from "../../../lib/learn/history/sample.ts";
import { overview } from "../../../lib/learn/mining/overview.ts";
import { isAutoGuard } from "../../../lib/learn/queue/arm.ts";
import { type Candidate, isWaiting, listCandidates } from "../../../lib/learn/queue/candidates.ts";
import { mine } from "../../../lib/learn/queue/mine.ts";
import { mergeLogMeanwhile } from "../../../lib/learn/scan/workers.ts";
import { isInstalled } from "../../../lib/setup/install/installed.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { settingsReader } from "../../../lib/store/settings/settings.ts";
import { sweep } from "../../../lib/store/sweep.ts";
import { defineCommand, JSON_FLAG, type Values } from "../../base/command.ts";
import {
  filterOf,
  HISTORY_FLAGS,
  openHistory,
  openWorkspace,
  parseSince,
} from "../../base/context.ts";
import { invocation, spelledFlags } from "../../base/invocation.ts";
import { scanWithProgress } from "../../base/progress.ts";
import { isInteractive, notice, print, printJson, styled } from "../../base/terminal.ts";
import { candidateJson, candidateText } from "../candidate_view.ts";
import { countsText, unresolvedText } from "../learn_view.ts";
import { keptText } from "../lesson_view.ts";

const PAGE = 5;
/** What a shell reports for Ctrl-C. */
const INTERRUPTED = 130;

const FLAGS = {
  ...HISTORY_FLAGS,
  accept: { help: "Keep every confirmed candidate as a reminder" },
  sample: { help: "Try it on a made-up history, and keep nothing" },
  ...JSON_FLAG,
} as const;

type Flags = Values<typeof FLAGS>;
type Findings = Awaited<ReturnType<typeof learn>>;

export default defineCommand({
  summary: "Read your history, and propose lessons from the mistakes that keep coming back",
  flags: FLAGS,
  examples: ["compound learn", "compound learn --project --since 30d", "compound learn --accept"],
  async run(flags): Promise<number | void> {
    parseSince(flags.since);
    if (flags.sample) {
      if (!flags.transcripts && !flags.project) return await showSample(flags);
      throw new UserError(
        "The sample is a history of its own",
        "Leave out --transcripts and --project",
      );
    }
    using workspace = openWorkspace();
    const findings = await learn(workspace, flags);
    if (flags.json) return printFindings(findings, false);
    if (findings.isEmpty && !flags.transcripts) {
      notice(`There is no Claude Code history in ${findings.path} yet.`);
      await showSample({ ...flags, since: undefined, project: undefined, accept: false });
    } else if (await present(workspace, findings, flags) === INTERRUPTED) return INTERRUPTED;
    return await offerInstall();
  },
});

/** Reads and mines a history, and keeps what `--accept` or `guard.auto` says to. */
async function learn(workspace: Workspace, flags: Flags) {
  using history = openHistory(workspace, flags.transcripts);
  const scanned = await scanWithProgress(history, { depth: "evidence", mergeLater: true });
  await using _merging = mergeLogMeanwhile(history.index);
  const settingsOf = settingsReader(workspace.home.state);
  sweep(history.index, { historyDays: settingsOf()["history.days"] });
  mine(history.index);
  const filter = filterOf(workspace, history, flags);
  const candidates = listCandidates(history, filter)
    .filter(({ verdict }) => verdict === undefined || verdict === "accepted");
  const kept = [];
  for (const candidate of candidates) {
    // Transcripts that were only pointed at may be anyone's, and arm nothing unasked.
    const armed = !flags.transcripts && isAutoGuard(candidate, settingsOf);
    if (!armed && !(flags.accept && isConfirmedAndWaiting(candidate))) continue;
    const { accept } = await import("../../../lib/learn/queue/decide.ts");
    // Nobody has read a review's rewording here, so the mined text is kept.
    const tier = armed ? "guard" : "reminder";
    kept.push({ ...accept(workspace, candidate, { tier, text: candidate.text }), candidate });
    candidate.verdict = "accepted";
  }
  const isEmpty = !history.index.get("SELECT 1 FROM sessions") && scanned.bytes === 0 &&
    scanned.unreadable.length === 0;
  const { path } = history;
  return { ...overview(history.index, filter), candidates, kept, scanned, isEmpty, path };
}

function isConfirmedAndWaiting({ status, verdict }: Candidate): boolean {
  return status === "confirmed" && verdict === undefined;
}

function printFindings(
  { candidates, scanned, counts, unresolved }: Findings,
  sample: boolean,
): void {
  const { unreadable, ...read } = scanned;
  printJson({
    candidates: candidates.map(candidateJson),
    scanned: { ...read, unreadableFiles: unreadable.length },
    counts,
    unresolved,
    sample,
  });
}

async function present(
  workspace: Workspace | undefined,
  findings: Findings,
  flags: Flags,
): Promise<number | void> {
  const { counts, scanned, candidates, kept, unresolved } = findings;
  if (findings.isEmpty) return print(`There is no transcript in ${findings.path}.`);
  print(countsText(counts, scanned));
  for (const each of kept) print(`\n${candidateText(each.candidate)}\n  ${keptText(each)}`);

  const waiting = candidates.filter((candidate) => isWaiting(candidate));
  const asks = workspace && isInteractive() && !flags.accept;
  const ending = asks && await (await import("../triage.ts")).triage(workspace, waiting, PAGE);
  if (ending === "interrupted") return INTERRUPTED;
  if (!asks) { for (const each of waiting.slice(0, PAGE)) print(`\n${candidateText(each)}`); }
  if (waiting.length + kept.length === 0) {
    const narrowed = spelledFlags({ since: flags.since, project: flags.project });
    const isFilteredOut = narrowed !== "" && counts.sessions === 0;
    print(isFilteredOut ? `\nNo session matches${narrowed}.` : "\nNo candidate is waiting.");
  }
  if (unresolved.length > 0) print(`\n${unresolvedText(unresolved)}`);

  const { transcripts, since, project } = flags;
  const source = spelledFlags({ transcripts, since, project });
  const compound = invocation();
  if (ending === "quit") notice(`\nSee what still waits: ${compound} queue list${source}`);
  if (!workspace || asks || waiting.length === 0) return;
  notice();
  if (waiting.length > PAGE) {
    notice(`See all ${counted(waiting.length, "candidate")}: ${compound} queue list${source}`);
  }
  notice(`Keep one: ${compound} queue accept ${waiting[0]!.id}`);
  if (waiting.some(isConfirmedAndWaiting)) {
    notice(`Keep all that are confirmed: ${compound} learn --accept${source}`);
  }
}

async function showSample(flags: Flags): Promise<void> {
  const host = Deno.makeTempDirSync({ prefix: "compound-sample-" });
  try {
    writeSample(host);
    using workspace = openWorkspace(findHome(host));
    const findings = await learn(workspace, flags);
    if (flags.json) return printFindings(findings, true);
    print(styled("cyan", "Sample: this history is made up, and nothing from it is kept.\n"));
    await present(undefined, findings, flags);
  } finally {
    Deno.removeSync(host, { recursive: true });
  }
}

async function offerInstall(): Promise<number | void> {
  if (isInstalled(findHome())) return;
  const why = "Lessons reach Claude Code once compound's hooks are installed";
  if (!isInteractive()) return notice(`\n${why}: ${invocation()} install`);
  const { ask } = await import("../../base/prompts.ts");
  const answer = await ask(`${why}. See what that would change?`);
  if (answer === undefined) return INTERRUPTED;
  if (!answer) return notice(`To install later: ${invocation()} install`);
  return await (await import("../../setup/commands/install.ts")).default.execute(
    "compound install",
    [],
  );
}
