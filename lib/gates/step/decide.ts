/** The step gate's decision, which the hook and a replay share. */

import type { Rewrite } from "../../base/event.ts";
import { parentOf, relativeTo, toForwardSlashes } from "../../base/paths.ts";
import { shellWord } from "../../host/wiring.ts";
import type { Objection } from "../gate.ts";
import { completeSteps } from "./log.ts";

/** The folder of markers, beside the log. */
export const MARKERS = ".verified";

const STEPS_NAMED = 20;

/**
 * The steps that a rewrite marks complete and that have no marker. `markers` are the names in the
 * folder of markers. With `before` unknown, replacements are judged by their own text.
 */
export function unverifiedSteps(
  before: string | undefined,
  rewrite: Rewrite,
  markers: readonly string[],
): string[] {
  const [old, next] = bothSides(before, rewrite);
  const settled = completeSteps(old);
  for (const name of markers) {
    settled.add(name.replace(/^step-(\d+)/, (_, number) => `${Number(number)}`.padStart(3, "0")));
  }
  return [...completeSteps(next)].filter((step) => !settled.has(step));
}

/** The objection to marking `steps` in the log at `path`, with a remedy that runs in `cwd`. */
export function stepObjection(steps: readonly string[], path: string, cwd: string): Objection {
  const absolute = `${parentOf(toForwardSlashes(path))}/${MARKERS}`;
  const folder = shellWord((relativeTo(cwd, absolute) ?? absolute).replace(/^-/, "./-"));
  const named = steps.slice(0, STEPS_NAMED);
  const rest = steps.length > named.length ? ` and ${steps.length - named.length} more` : "";
  const reason = [
    steps.length === 1
      ? `Step ${steps[0]} is marked complete, but was not verified.`
      : `Steps ${named.join(", ")}${rest} are marked complete, but were not verified.`,
    "Earn the marker with the command that validates the step, then make this edit again:",
    ...named.map((step) =>
      `  mkdir -p ${folder} && <validation command> && touch ${folder}/step-${step}`
    ),
  ].join("\n");
  return { gate: "step", reason };
}

function bothSides(before: string | undefined, rewrite: Rewrite): [string, string] {
  const old = toUnixLineEndings(before ?? "");
  if (typeof rewrite === "string") return [old, toUnixLineEndings(rewrite)];
  const edits = rewrite.map((edit) => ({
    ...edit,
    from: toUnixLineEndings(edit.from),
    to: toUnixLineEndings(edit.to),
  }));
  if (before === undefined) {
    return [edits.map(({ from }) => from).join("\n\n"), edits.map(({ to }) => to).join("\n\n")];
  }
  const next = edits.reduce(
    (text, { from, to, everywhere }) =>
      everywhere && from ? text.replaceAll(from, () => to) : text.replace(from, () => to),
    old,
  );
  return [old, next];
}

/** The host matches an edit's text whatever the file's line endings are. */
function toUnixLineEndings(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
