/** Measuring whether the model picks a skill for the right prompts, and only for those. */

import { dirname, join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { entryAt } from "../../base/files/entries.ts";
import { dayOf } from "../../base/text.ts";
import { splitFrontmatter } from "../../host/frontmatter.ts";
import { modelMayChoose } from "../../host/skill_fields.ts";
import { shellWord } from "../../host/wiring.ts";
import { requireSoundSkill } from "../skill/check.ts";
import { readSkillTree, SKILL_FILE, textOf } from "../skill/tree.ts";
import {
  type Pin,
  type ProbedWords,
  probedWords,
  type RoutingCase,
  routingCases,
  SUITE_FILE,
} from "./pin.ts";
import type { Arm } from "./run/arm.ts";
import type { Observation, Run } from "./run/record.ts";
import { readSuite } from "./suite.ts";

/** Routing is stochastic: one draw would pass a skill that fires half of the time. */
const DRAWS = 3;
const FEWEST_PROMPTS = 3;

export interface Probe {
  arm: Arm;
  cases: RoutingCase[];
  words: ProbedWords;
}

export interface ProbedCase extends RoutingCase {
  won: number;
  /** The draws in which a model answered. */
  draws: number;
  result: "PASS" | "SPLIT" | "FAIL" | "UNMEASURED";
  /** In how many draws each skill fired. */
  fired: Record<string, number>;
}

/** What to run for the skill in `folder`: its routing cases alone. */
export function prepareProbe(folder: string): Probe {
  const { name } = requireSoundSkill(folder);
  const text = textOf(readSkillTree(folder), SKILL_FILE) ?? "";
  if (!modelMayChoose(splitFrontmatter(text).fields)) {
    throw new UserError(
      "The model may not choose this skill, so there is no routing to measure",
      "It needs no probe while it has disable-model-invocation",
    );
  }
  const path = join(folder, SUITE_FILE);
  const needs = `A probe needs ${FEWEST_PROMPTS} routing cases that must fire, ` +
    `and ${FEWEST_PROMPTS} that must not`;
  if (!entryAt(path)) {
    const start = `compound eval new ${name} --output-dir ${shellWord(dirname(path))}`;
    throw new UserError(`There is no ${path}`, `${needs}. Start a suite with \`${start}\``);
  }
  const suite = readSuite(path);
  const cases = routingCases(suite.skill, suite.cases);
  const firing = cases.filter(({ mustFire }) => mustFire).length;
  if (Math.min(firing, cases.length - firing) < FEWEST_PROMPTS) {
    throw new UserError(
      `In ${path}, ${firing} must fire "${suite.skill}" and ${cases.length - firing} must not`,
      needs,
    );
  }
  const routing = suite.cases.filter(({ plane }) => plane === "routing");
  return {
    arm: {
      suite: { ...suite, mode: "create", reps: DRAWS, cases: routing },
      configuration: "candidate",
      skillRoot: folder,
    },
    cases,
    words: probedWords(text, cases),
  };
}

/** A lost draw makes a probe `partial`. A draw that could not run is neither won nor lost. */
export function judgeProbe(
  { arm, cases, words }: Probe,
  { manifest, observations }: Run,
): { pin: Pin; cases: ProbedCase[] } {
  const answered = manifest.status === "integrity_error"
    ? []
    : observations.filter(({ status, skills }) => status === "completed" && skills !== null);
  const probed = cases.map((one) =>
    judgeCase(arm.suite.skill, one, answered.filter(({ case_id }) => case_id === one.id))
  );
  const lost = probed.some(({ won, draws }) => won < draws);
  const whole = probed.every(({ result }) => result === "PASS");
  const pin: Pin = {
    version: 1,
    status: lost ? "partial" : whole ? "verified" : "unmeasured",
    date: dayOf(Date.now()),
    host_version: manifest.host_version,
    model: answered[0]?.model ?? manifest.model,
    ...words,
    cases: probed.map(({ id, won, draws }) => ({ id, won, draws })),
  };
  return { pin, cases: probed };
}

function judgeCase(skill: string, one: RoutingCase, answered: Observation[]): ProbedCase {
  const names = answered.flatMap(({ skills }) => [...new Set(skills)]);
  const fired = [...Map.groupBy(names, (name) => name)].map(([name, all]) => [name, all.length]);
  const won = answered.filter(({ skills }) => skills?.includes(skill) === one.mustFire).length;
  const draws = answered.length;
  return { ...one, won, draws, result: resultOf(won, draws), fired: Object.fromEntries(fired) };
}

function resultOf(won: number, draws: number): ProbedCase["result"] {
  if (won < draws) return won > 0 ? "SPLIT" : "FAIL";
  return draws === DRAWS ? "PASS" : "UNMEASURED";
}
