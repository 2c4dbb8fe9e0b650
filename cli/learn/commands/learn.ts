import { UserError } from "../../../lib/base/errors.ts";
import { findHome } from "../../../lib/base/home.ts";
import { counted } from "../../../lib/base/text.ts";
import { type Filter, overview } from "../../../lib/learn/mining/overview.ts";
import { isAutoGuard } from "../../../lib/learn/queue/arm.ts";
import {
  type Candidate,
  type CandidateSummary,
  isListed,
  listCandidates,
  listSummaries,
} from "../../../lib/learn/queue/candidates.ts";
import { listThemes, proposedThemes } from "../../../lib/learn/queue/themes.ts";
import { mineAndGroup } from "../../../lib/learn/scan/mine_and_group.ts";
import type { Scanned } from "../../../lib/learn/scan/scan_share.ts";
import { mergeLogMeanwhile } from "../../../lib/learn/scan/workers.ts";
import { countPrompts } from "../../../lib/learn/themes/prompts.ts";
import {
  isFirstWithPrompts,
  PROMPTS_KEPT,
  promptsAllowed,
} from "../../../lib/learn/themes/setting.ts";
import { isInstalled } from "../../../lib/setup/install/installed.ts";
import { shrinkPageCache } from "../../../lib/store/page_cache.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { readSettings, settingsReader } from "../../../lib/store/settings/settings.ts";
import { sweep } from "../../../lib/store/sweep.ts";
import { defineCommand, JSON_FLAG, type Values } from "../../base/command.ts";
import {
  filterOf,
  type History,
  HISTORY_FLAGS,
  openHistory,
  openWorkspace,
  parseSince,
} from "../../base/context.ts";
import { invocation, spelledFlags } from "../../base/invocation.ts";
import { paragraph, projectLabels } from "../../base/layout.ts";
import { scanWithProgress } from "../../base/progress.ts";
import { isInteractive, notice, print, printJson, styled } from "../../base/terminal.ts";
import { candidateJson, candidateText } from "../candidate_view.ts";
import { countsText, themesText, unresolvedText } from "../learn_view.ts";
import { keptText } from "../lesson_view.ts";
import { themeJson, withSkills } from "../theme_view.ts";

const PAGE = 5;
/** What a shell reports for Ctrl-C. */
const INTERRUPTED = 130;

const FLAGS = {
  ...HISTORY_FLAGS,
  accept: { help: "Keep every confirmed candidate as a reminder" },
  digest: { help: "Print all groups of prompts, for a model to propose skills and rules from" },
  page: { value: "N", help: "The page of the digest (default: 1)" },
  sample: { help: "Try it on a made-up history, and keep nothing" },
  ...JSON_FLAG,
} as const;

type Flags = Values<typeof FLAGS>;
type Findings<Listed extends CandidateSummary> = Awaited<ReturnType<typeof learn<Listed>>>;

export default defineCommand({
  summary: "Read your history, and show what you keep typing and what keeps going wrong",
  flags: FLAGS,
  examples: [
    "compound learn",
    "compound learn --project --since 30d",
    "compound learn --digest --page 2",
  ],
  async run(flags): Promise<number | void> {
    parseSince(flags.since);
    checkDigestFlags(flags);
    if (flags.sample) {
      if (!flags.transcripts && !flags.project) return await showSample(flags);
      throw new UserError(
        "The sample is a history of its own",
        "Leave out --transcripts and --project",
      );
    }
    using workspace = openWorkspace();
    if (flags.digest) return await printDigest(workspace, flags);
    if (flags.json) return printFindings(await learn(workspace, flags, listCandidates), false);
    const findings = await learn(workspace, flags, listSummaries);
    if (findings.isEmpty && !flags.transcripts) {
      notice(`There is no Claude Code history in ${findings.path} yet.`);
      await showSample({
        ...flags,
        sample: true,
        since: undefined,
        project: undefined,
        accept: false,
      });
    } else if (await present(workspace, findings, flags) === INTERRUPTED) return INTERRUPTED;
    return await offerInstall();
  },
});

function checkDigestFlags({ digest, page, json, accept }: Flags): void {
  if (page !== undefined && !(digest && /^[1-9]\d{0,5}$/.test(page))) {
    throw new UserError(
      digest ? `--page cannot be "${page}"` : "Only the digest has pages",
      "For example: compound learn --digest --page 2",
    );
  }
  if (digest && (json || accept)) {
    throw new UserError("The digest is text, and keeps nothing", "Leave out --json and --accept");
  }
}

/** Brings the index, the candidates and the themes up to date. */
async function readHistory(workspace: Workspace, history: History, flags: Flags): Promise<Scanned> {
  const { index } = history;
  const scanned = await scanWithProgress(history, { depth: "evidence", mergeLater: true });
  await using _merging = mergeLogMeanwhile(index);
  sweep(index, { historyDays: readSettings(workspace.home.state)["history.days"] });
  await mineAndGroup(history);
  if (!flags.sample && isFirstWithPrompts(index, workspace.store)) {
    notice(`${paragraph(PROMPTS_KEPT)}\n  ${invocation()} config set history.prompts off\n`);
  }
  return scanned;
}

async function printDigest(workspace: Workspace, flags: Flags): Promise<void> {
  const { transcripts, since, project, sample, page = "1" } = flags;
  using history = openHistory(workspace, transcripts);
  await readHistory(workspace, history, flags);
  const { digestPage } = await import("../digest.ts");
  const narrowed = spelledFlags({ transcripts, since, project });
  const again = `${invocation()} learn --digest${sample ? " --sample" : narrowed}`;
  const filter = filterOf(workspace, history, flags);
  print(digestPage(workspace, history, filter, { page: Number(page), again }));
}

/** Reads a history, and keeps what `--accept` or `guard.auto` says to. */
async function learn<Listed extends CandidateSummary>(
  workspace: Workspace,
  flags: Flags,
  list: (history: History, filter: Filter) => Listed[],
) {
  using history = openHistory(workspace, flags.transcripts);
  const scanned = await readHistory(workspace, history, flags);
  shrinkPageCache(history.index);
  const settingsOf = settingsReader(workspace.home.state);
  const filter = filterOf(workspace, history, flags);
  const candidates = list(history, filter)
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
  const { index, path } = history;
  const best = flags.json ? [] : proposedThemes(history, filter);
  // Text speaks of the weaker themes only where none is proposed.
  const all = best.length > 0 ? best : listThemes(history, filter);
  const themes = withSkills(workspace, index, all.filter(({ proposed }) => proposed || flags.json));
  const weak = all.filter(({ proposed, state }) => !proposed && state === "waiting").length;
  const typed = {
    ...countPrompts(index, filter),
    allowed: promptsAllowed(index)(filter.project),
    weak,
  };
  const isEmpty = !index.get("SELECT 1 FROM sessions UNION ALL SELECT 1 FROM prompts") &&
    scanned.bytes === 0 && scanned.unreadable.length === 0;
  return { ...overview(index, filter), themes, typed, candidates, kept, scanned, isEmpty, path };
}

function isConfirmedAndWaiting({ status, verdict }: CandidateSummary): boolean {
  return status === "confirmed" && verdict === undefined;
}

function printFindings(
  { themes, typed, candidates, scanned, counts, unresolved }: Findings<Candidate>,
  sample: boolean,
): void {
  const { unreadable, ...read } = scanned;
  printJson({
    themes: themes.map(themeJson),
    candidates: candidates.map(candidateJson),
    scanned: { ...read, unreadableFiles: unreadable.length },
    counts: { ...counts, prompts: typed.prompts },
    unresolved,
    sample,
  });
}

async function present(
  workspace: Workspace | undefined,
  findings: Findings<CandidateSummary>,
  flags: Flags,
): Promise<number | void> {
  const { themes, typed, counts, scanned, candidates, kept, unresolved } = findings;
  if (findings.isEmpty) return print(`There is no transcript in ${findings.path}.`);
  const { transcripts, since, project } = flags;
  const source = spelledFlags({ transcripts, since, project });
  const compound = invocation();
  const listCommand = `${compound} queue list --source theme${source}`;
  const opening = [themesText(themes, typed, listCommand), countsText(counts, scanned)];
  print(themes.length > 0 ? opening.join("\n\n") : opening.reverse().join("\n"));
  for (const each of kept) print(`\n${candidateText(each.candidate)}\n  ${keptText(each)}`);

  const waiting = candidates.filter(isListed);
  const asks = workspace && isInteractive() && !flags.accept;
  const ending = asks && await (await import("../triage.ts")).triage(workspace, waiting, PAGE);
  if (ending === "interrupted") return INTERRUPTED;
  const labelOf = projectLabels(waiting);
  for (const each of asks ? [] : waiting.slice(0, PAGE)) print(`\n${candidateText(each, labelOf)}`);
  if (waiting.length + kept.length === 0) {
    const narrowed = spelledFlags({ since, project });
    const isFilteredOut = narrowed !== "" && counts.sessions === 0;
    print(isFilteredOut ? `\nNo session matches${narrowed}.` : "\nNo candidate is waiting.");
  }
  if (unresolved.length > 0) print(`\n${unresolvedText(unresolved)}`);

  if (ending === "quit") notice(`\nSee what still waits: ${compound} queue list${source}`);
  if (!workspace) return;
  if (themes[0]) {
    notice(`\nTurn themes into skills and rules: /compound-learn, in Claude Code`);
    notice(`See the evidence for one: ${compound} queue show ${themes[0].id}`);
  }
  if (asks || waiting.length === 0) return;
  if (!themes[0]) notice();
  if (waiting.length > PAGE) {
    notice(
      `See all ${counted(waiting.length, "candidate")}: ${compound} queue list --all${source}`,
    );
  }
  notice(`Keep one: ${compound} queue accept ${waiting[0]!.id}`);
  if (waiting.some(isConfirmedAndWaiting)) {
    notice(`Keep all that are confirmed: ${compound} learn --accept${source}`);
  }
}

async function showSample(flags: Flags): Promise<void> {
  const { writeSample } = await import("../../../lib/learn/history/sample.ts");
  const host = Deno.makeTempDirSync({ prefix: "compound-sample-" });
  try {
    writeSample(host);
    using workspace = openWorkspace(findHome(host));
    if (flags.digest) return await printDigest(workspace, flags);
    if (flags.json) return printFindings(await learn(workspace, flags, listCandidates), true);
    const findings = await learn(workspace, flags, listSummaries);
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
