/** What a suite must satisfy beyond the types of its fields. */

import type { JsonPath } from "../../base/files/json_text.ts";
import type { Case, Expectation, Suite } from "./suite_shape.ts";

/** Something wrong at one place in a suite. */
export interface Fault {
  path: JsonPath;
  message: string;
}

/** The kinds that a wrong answer cannot satisfy by accident. */
const STRONG_KINDS: readonly Expectation["kind"][] = [
  "json_equals",
  "file_sha256",
  "file_contains",
  "command_run",
  "validator",
  "stdout_equals",
];

export function brokenRules({ skill, cases }: Suite): Fault[] {
  const ids = new Set<string>();
  return cases.flatMap((one, index) => {
    const faults = one.plane === "routing" ? routingFaults(one, skill) : executionFaults(one);
    if (ids.has(one.id)) faults.push({ path: ["id"], message: `repeats the id "${one.id}"` });
    ids.add(one.id);
    return faults.map(({ path, message }) => ({ path: ["cases", index, ...path], message }));
  });
}

export function namesSkill(prompt: string, skill: string): boolean {
  // A skill's name holds nothing that is special in a pattern.
  return new RegExp(`(?<![\\p{L}\\p{N}_-])${skill}(?![\\p{L}\\p{N}_-])`, "iu").test(prompt);
}

function routingFaults({ expectations, prompt }: Case, skill: string): Fault[] {
  const faults: Fault[] = [];
  if (expectations.length !== 1 || expectations[0]?.kind !== "selected_skill") {
    const message = "of a routing case must be exactly one, of kind selected_skill";
    faults.push({ path: ["expectations"], message });
  }
  if (namesSkill(prompt, skill)) {
    const message = `names the skill "${skill}", which gives the answer to a routing case away`;
    faults.push({ path: ["prompt"], message });
  }
  return faults;
}

function executionFaults({ expectations, critical }: Case): Fault[] {
  const faults: Fault[] = [];
  const routing = expectations.findIndex(({ kind }) => kind === "selected_skill");
  if (routing >= 0) {
    const message = "is of kind selected_skill, which only a routing case can use";
    faults.push({ path: ["expectations", routing], message });
  }
  if (critical && !expectations.some(({ kind }) => STRONG_KINDS.includes(kind))) {
    const message = `of a critical case need a strong kind: ${STRONG_KINDS.join(", ")}`;
    faults.push({ path: ["expectations"], message });
  }
  return faults;
}
