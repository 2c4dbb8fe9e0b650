/** The record of a probe, kept with the skill. It holds for the very words that were probed. */

import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { writeJson } from "../../base/files/atomic_write.ts";
import { decodeText } from "../../base/files/decode.ts";
import { digestOfJson, sha256 } from "../../base/files/digest.ts";
import { readIfThere } from "../../base/files/file_errors.ts";
import { parseObject } from "../../base/json.ts";
import { sum } from "../../base/statistics.ts";
import { splitFrontmatter } from "../../host/frontmatter.ts";
import { modelMayChoose, routingText } from "../../host/skill_fields.ts";
import { EVALS_FOLDER, PIN_FILE, SKILL_FILE } from "../skill/tree.ts";
import { type Case, mustFire, readSuite } from "./suite.ts";

export const SUITE_FILE = `${EVALS_FOLDER}/suite.json`;

const pinShape = z.object({
  version: z.literal(1),
  /** `verified` if every draw was won, and `unmeasured` if the probe could not run. */
  status: z.enum(["verified", "partial", "unmeasured"]),
  date: z.string(),
  host_version: z.string().nullable(),
  model: z.string().nullable(),
  description_digest: z.string(),
  prompts_digest: z.string(),
  cases: z.array(z.object({ id: z.string(), won: z.int(), draws: z.int() })),
});

export type Pin = z.output<typeof pinShape>;
export type ProbedWords = Pick<Pin, "description_digest" | "prompts_digest">;

export interface Routing {
  status: Pin["status"];
  /** Why, as a clause: "its description changed after the probe". */
  why: string;
  /** Only if it still holds. */
  pin?: Pin;
}

/** A prompt, and whether the skill should answer it. */
export interface RoutingCase {
  id: string;
  prompt: string;
  mustFire: boolean;
}

/** What is known of how the skill in `folder` routes, as it is worded now. */
export function routingOf(folder: string): Routing {
  const unmeasured = (why: string): Routing => ({ status: "unmeasured", why });
  try {
    const text = textIn(folder, PIN_FILE);
    if (text === undefined) return unmeasured("it has not been probed");
    const pin = pinShape.safeParse(parseObject(text)).data;
    if (!pin) return unmeasured(`its ${PIN_FILE} cannot be read`);
    const { skill, cases } = readSuite(join(folder, SUITE_FILE));
    const now = probedWords(textIn(folder, SKILL_FILE) ?? "", routingCases(skill, cases));
    if (now.description_digest !== pin.description_digest) {
      return unmeasured("its description changed after the probe");
    }
    if (now.prompts_digest !== pin.prompts_digest) {
      return unmeasured("its routing prompts changed after the probe");
    }
    return { status: pin.status, why: account(pin), pin };
  } catch (error) {
    if (error instanceof UserError) return unmeasured(error.message);
    throw error;
  }
}

export function routingCases(skill: string, cases: readonly Case[]): RoutingCase[] {
  return cases.flatMap(({ id, prompt, expectations: [wanted] }) =>
    wanted?.kind === "selected_skill" ? { id, prompt, mustFire: mustFire(skill, wanted.value) } : []
  );
}

/** The digests that tie a pin to its words. The body, and the cases' order, are free to change. */
export function probedWords(skillText: string, cases: readonly RoutingCase[]): ProbedWords {
  const { fields } = splitFrontmatter(skillText);
  const prompts = cases.map(({ prompt, mustFire }) => `${mustFire} ${prompt}`);
  return {
    description_digest: sha256(modelMayChoose(fields) ? routingText(fields) : ""),
    prompts_digest: digestOfJson(prompts.sort()),
  };
}

/** Saves a pin, and says whether it did: an outage does not replace a measurement that holds. */
export function savePin(folder: string, pin: Pin): boolean {
  if (pin.status === "unmeasured" && routingOf(folder).status !== "unmeasured") return false;
  writeJson(join(folder, PIN_FILE), pin);
  return true;
}

function account({ status, date, cases }: Pin): string {
  if (status === "unmeasured") return `the probe of ${date} could not run`;
  const [won, draws] = [sum(cases, (one) => one.won), sum(cases, (one) => one.draws)];
  return `it won ${won} of ${draws} draws on ${date}`;
}

function textIn(folder: string, file: string): string | undefined {
  const bytes = readIfThere(join(folder, file));
  return bytes && decodeText(bytes);
}
