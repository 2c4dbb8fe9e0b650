import { UserError } from "../../lib/errors.ts";
import { writeSample } from "../../lib/history/sample.ts";
import { findHome } from "../../lib/home.ts";
import { isInstalled } from "../../lib/install/installed.ts";
import { mine } from "../../lib/mining/mine.ts";
import { overview } from "../../lib/mining/overview.ts";
import { armsItself } from "../../lib/queue/arm.ts";
import { type Candidate, isWaiting, listCandidates } from "../../lib/queue/candidates.ts";
import { accept } from "../../lib/queue/decide.ts";
import { settingsReader } from "../../lib/settings.ts";
import { sweep } from "../../lib/store/sweep.ts";
import { counted } from "../../lib/text.ts";
import type { Workspace } from "../../lib/workspace.ts";
import { candidateJson, candidateText } from "../candidate_view.ts";
import { defineCommand, JSON_FLAG, type Values } from "../command.ts";
import { filterOf, HISTORY_FLAGS, openHistory, openWorkspace, parseSince } from "../context.ts";
import { invocation } from "../invocation.ts";
import { countsText, unresolvedText } from "../learn_view.ts";
import { keptText } from "../lesson_view.ts";
import { scanWithProgress } from "../progress.ts";
import { isInteractive, notice, print, printJson, styled } from "../terminal.ts";

const PAGE = 5;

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
    } else await present(workspace, findings, flags);
    return await offerInstall();
  },
});

/** Reads and mines a history, and keeps what `--accept` or `guard.auto` says to. */
async function learn(workspace: Workspace, flags: Flags) {
  using history = openHistory(workspace, flags.transcripts);
  const scanned = await scanWithProgress(history);
  const settingsOf = settingsReader(workspace.home.state);
  sweep(history.index, { historyDays: settingsOf()["history.days"] });
  mine(history.index);
  const filter = filterOf(workspace, history, flags);
  const candidates = listCandidates(history, filter)
    .filter(({ verdict }) => verdict === undefined || verdict === "accepted");
  const kept = candidates.flatMap((candidate) => {
    const armed = armsItself(candidate, settingsOf);
    if (!armed && !(flags.accept && isConfirmedAndWaiting(candidate))) return [];
    // Nobody has read a review's rewording here, so the mined text is kept.
    const tier = armed ? "guard" : "reminder";
    const result = accept(workspace, candidate, { tier, text: candidate.text });
    candidate.verdict = "accepted";
    return { ...result, candidate };
  });
  const isEmpty = !history.index.get("SELECT 1 FROM sessions") && scanned.bytes === 0 &&
    scanned.unreadable.length === 0;
  return {
    ...overview(history.index, filter),
    candidates,
    kept,
    scanned,
    isEmpty,
    path: history.path,
  };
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
): Promise<void> {
  const { counts, scanned, candidates, kept, unresolved } = findings;
  if (findings.isEmpty) return print(`There is no transcript in ${findings.path}.`);
  print(countsText(counts, scanned));
  for (const each of kept) print(`\n${candidateText(each.candidate)}\n  ${keptText(each)}`);

  const waiting = candidates.filter((candidate) => isWaiting(candidate));
  const asks = workspace && isInteractive() && !flags.accept;
  if (asks) await (await import("../review.ts")).review(workspace, waiting, PAGE);
  else for (const candidate of waiting.slice(0, PAGE)) print(`\n${candidateText(candidate)}`);
  if (waiting.length + kept.length === 0) print("\nNo candidate is waiting.");
  if (unresolved.length > 0) print(`\n${unresolvedText(unresolved)}`);
  if (!workspace || asks || waiting.length === 0) return;

  const source = flags.transcripts ? ` --transcripts ${flags.transcripts}` : "";
  const compound = invocation();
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
  const { confirm } = await import("../prompts.ts");
  if (!await confirm(`${why}. See what that would change?`)) return;
  return await (await import("./install.ts")).default.execute("install", []);
}
