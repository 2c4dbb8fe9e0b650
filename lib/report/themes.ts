/** Whether the person still has to say what a kept theme is about, and whether its skill fires. */

import { changeInMean, type Interval, mean, type Rate, sum } from "../base/statistics.ts";
import type { SuggestedStep } from "../base/suggested_step.ts";
import { counted, dayOf } from "../base/text.ts";
import { allUses, type Use } from "../learn/history/uses.ts";
import { listLessons } from "../learn/lessons/keep.ts";
import type { Lesson } from "../learn/lessons/lesson.ts";
import { skillNamedBy } from "../learn/lessons/theme_lessons.ts";
import type { Filter } from "../learn/mining/overview.ts";
import type { Stores } from "../learn/queue/candidates.ts";
import { type ListedTheme, listThemes } from "../learn/queue/themes.ts";
import { matchStrength } from "../learn/themes/method/matcher.ts";
import { promptsOfProject, type StoredPrompt } from "../learn/themes/prompts.ts";
import { matcherIn, themeIdIn, themeTrigger } from "../learn/triggers/theme.ts";
import { hashedWords } from "../learn/triggers/theme_words.ts";
import { countByDay, type DayCount, type Verdict, verdictOn } from "./effect.ts";

/** How often a theme was typed in the sessions on one side of its being kept. */
export interface Saying {
  prompts: number;
  /** Those of them that were not grouped with the theme, and only match its trigger. */
  matchedOnly: number;
  /** Those in which it was typed, of all in which anything was. */
  sessions: Rate;
  perSession: number | null;
  days: DayCount[];
}

export interface KeptTheme extends Pick<Lesson, "tier" | "project"> {
  theme: string;
  /** In the person's words. Null if it was never typed in what the report covers. */
  text: string | null;
  lesson: string;
  lessonText: string;
  skill: string | null;
  /** The day on which it was kept. */
  kept: string;
  before: Saying;
  after: Saying;
  /** Of the change in prompts a session. */
  interval: Interval | null;
  verdict: Verdict;
  /** The later sessions in which the skill ran, of those that asked for it in words. */
  fired: Rate | null;
  /** The later prompts that called the skill by name, which are no part of `after`. */
  typedCalls: number | null;
}

export interface ThemesReport {
  since: string | null;
  /** The most often typed first. */
  kept: KeptTheme[];
  /** Proposed themes with no decision. */
  waiting: number;
  decisions: SuggestedStep[];
}

/** A session's typed prompts, oldest first, each with its words as triggers have them. */
type Session = (StoredPrompt & { words: Set<string> })[];

/** With fewer sessions than this, a skill that missed or a rule that was repeated may be chance. */
const FEWEST_TO_ADVISE = 3;

/** Reads the index as it stands: scan it and update its themes first. `learn` shows them. */
export function themesReport(
  stores: Stores,
  filter: Filter,
  learn = "compound learn",
): ThemesReport {
  const { since, project } = filter;
  const all = listThemes(stores);
  const projects = stores.index.all<{ project: string }>("SELECT DISTINCT project FROM prompts")
    .map((row) => row.project).filter((each) => !project || each === project);
  const cache = new Map<string, Session[]>();
  const sessionsIn = (each: string): Session[] =>
    cache.getOrInsertComputed(each, () => readSessions(stores, each));
  const uses = Map.groupBy(allUses(stores.index).filter(({ ran }) => ran), (use) => use.session);

  const kept = listLessons({ store: stores.own }).flatMap((lesson) => {
    const ids = lesson.triggers.themes?.map(themeIdIn) ?? [lesson.lineage];
    const themes = all.filter(({ id }) => ids.includes(id));
    if (!lesson.triggers.themes && themes.length === 0) return [];
    // A theme from another machine's transcripts is kept for a project here, and measured there.
    const places = [lesson.project, ...themes.map((theme) => theme.project)];
    if (project && lesson.project !== null && !places.includes(project)) return [];
    const sessions = projects.filter((each) => lesson.project === null || places.includes(each))
      .flatMap(sessionsIn);
    return measure(lesson, themes, sessions, { uses, since, project });
  }).sort((a, b) => b.before.prompts - a.before.prompts);

  const waiting =
    all.filter((theme) =>
      theme.proposed && theme.state === "waiting" && (!project || theme.project === project)
    ).length;
  const toLearn = {
    reason: `${counted(waiting, "thing")} that you keep typing ${waiting === 1 ? "has" : "have"} ` +
      "no skill or rule",
    command: learn,
  };
  return {
    since: since === undefined ? null : dayOf(since),
    kept,
    waiting,
    decisions: [...kept.flatMap(decisionOn), ...waiting > 0 ? [toLearn] : []],
  };
}

function readSessions({ index }: Stores, project: string): Session[] {
  const prompts = promptsOfProject(index, project)
    .map((prompt) => ({ ...prompt, words: hashedWords(prompt.text) }));
  return [...Map.groupBy(prompts, ({ session }) => session).values()];
}

/** A session that began before the lesson counts as before it. `since` cuts only the time after. */
function measure(
  lesson: Lesson,
  themes: readonly ListedTheme[],
  sessions: readonly Session[],
  { uses, since = 0, project }: Filter & { uses: ReadonlyMap<string, Use[]> },
): KeptTheme {
  const triggers = lesson.triggers.themes ?? themes.map(themeTrigger);
  const [ids, matchers] = [triggers.map(themeIdIn), triggers.map(matcherIn)];
  const asksIn = (session: Session): Session =>
    session.filter(({ skill, theme, words }) =>
      !skill &&
      (ids.includes(theme ?? "") || matchers.some((each) => matchStrength(words, each) >= 1))
    );
  const later = sessions.filter(([first]) => first!.at >= Math.max(lesson.created, since));
  const before = sessions.filter(([first]) => first!.at < lesson.created).map(asksIn);
  const after = later.map(asksIn);
  const interval = changeInMean(
    before.map(({ length }) => length),
    after.map(({ length }) => length),
  );

  const skill = skillNamedBy(lesson) ?? null;
  const asked = after.flatMap(([first]) => first ?? []);
  const served = asked.filter(({ session }) =>
    uses.get(session)?.some((use) => use.skill === skill && !use.typed)
  );
  const wording = themes.find((theme) => theme.project === (project ?? theme.project)) ??
    before.concat(after).flat()[0];
  return {
    theme: ids[0]!,
    text: wording?.text ?? null,
    lesson: lesson.id,
    lessonText: lesson.text,
    tier: lesson.tier,
    project: lesson.project,
    skill,
    kept: dayOf(lesson.created),
    before: sayingIn(before, ids),
    after: sayingIn(after, ids),
    interval,
    verdict: sessions.length === 0
      ? "not recorded"
      : interval
      ? verdictOn([interval])
      : "too few to tell",
    fired: skill === null ? null : { count: served.length, of: asked.length },
    typedCalls: skill === null ? null : later.flat().filter((each) => each.skill === skill).length,
  };
}

function sayingIn(sessions: readonly Session[], ids: readonly string[]): Saying {
  const counts = sessions.map(({ length }) => length);
  return {
    prompts: sum(counts, (count) => count),
    matchedOnly: sessions.flat().filter(({ theme }) => !ids.includes(theme ?? "")).length,
    sessions: { count: counts.filter(Boolean).length, of: counts.length },
    perSession: counts.length > 0 ? mean(counts) : null,
    days: countByDay(sessions.flat().map(({ at }) => at)),
  };
}

function decisionOn(kept: KeptTheme): SuggestedStep | [] {
  const { theme, lesson, skill, tier, fired, after, verdict } = kept;
  if (after.sessions.count < FEWEST_TO_ADVISE) return [];
  if (fired) {
    return fired.count * 2 >= fired.of ? [] : {
      reason: `The skill "${skill}" ran in ${fired.count} of ${fired.of} sessions that asked ` +
        "for it. Compare its description with your wordings",
      command: `compound queue show ${theme}`,
    };
  }
  return tier !== "reminder" || verdict === "better" ? [] : {
    reason: `You have typed the rule of lesson ${lesson} again in ${after.sessions.count} ` +
      "sessions. As a note, the agent has it before you do",
    command: `compound lesson edit ${lesson} --tier note`,
  };
}
