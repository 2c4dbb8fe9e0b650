/** Examples for a lesson that is being shared, so that a later edit cannot break it unnoticed. */

import { MAX_LESSON_LENGTH } from "../../base/limits.ts";
import type { Triggers } from "../lessons/lesson.ts";
import { type Probe, tryProbe } from "../lessons/probe.ts";
import type { Example } from "./lesson_file.ts";

const SAMPLES: Record<string, string> = {
  "<path>": "src/example.txt",
  "<url>": "https://example.com/page",
  "<branch>": "feature/example",
  "<id>": "a1b2c3d4",
  "<n>": "7",
};
const OTHER_ERROR = "error: something else went wrong";

/** Whether a lesson does what an example says. */
export function holds(triggers: Triggers, { probe, fires }: Example): boolean {
  return fires === (tryProbe(triggers, probe) !== undefined);
}

/** Events that each trigger is for, and near misses of it. Only those that hold are given. */
export function examplesFor(triggers: Triggers): Example[] {
  const { commands = [], errors = [], tools = [], keywords = [], paths = [], fixes = [] } =
    triggers;
  const failures = (triggers.signatures ?? []).flatMap(({ key, errorClass }) =>
    [{ command: key }, { tool: key }]
      .flatMap((call) => [filled(errorClass), errorClass].map((error) => ({ ...call, error })))
      .find((probe) => tryProbe(triggers, probe)?.kind === "signature") ?? []
  );
  const hits: Probe[] = [
    ...commands.map((command) => ({ command })),
    ...failures,
    ...errors.map((error) => ({ error })),
    ...tools.map((tool) => ({ tool })),
    ...keywords.length > 0 ? [{ prompt: `A question about ${keywords.join(" and ")}` }] : [],
    ...paths.map((glob) => ({ path: pathMatching(glob) })),
  ];
  const misses: Probe[] = [
    ...commands.length > 0 ? fixes.map((fix) => ({ command: filled(fix) })) : [],
    ...commands.map((command) => ({ command: `echo ${command}` })),
    ...failures.map((failure) => ({ ...failure, error: OTHER_ERROR })),
    ...errors.length > 0 ? [{ error: OTHER_ERROR }] : [],
    ...tools.length > 0 ? [{ tool: "mcp__another__tool" }] : [],
    ...keywords.length > 0
      ? [{ prompt: `A question about ${keywords.slice(1).join(" and ") || "something else"}` }]
      : [],
    ...paths.length > 0 ? [{ path: "another/file.example" }] : [],
  ];
  return [
    ...hits.map((probe) => ({ probe, fires: true })),
    ...misses.map((probe) => ({ probe, fires: false })),
  ].filter((example) => fitsInFile(example) && holds(triggers, example));
}

function fitsInFile({ probe }: Example): boolean {
  return Object.values(probe).every((text) => text !== "" && text.length <= MAX_LESSON_LENGTH);
}

function filled(form: string): string {
  return form.replace(/<[a-z]+>/g, (placeholder) => SAMPLES[placeholder] ?? placeholder);
}

function pathMatching(glob: string): string {
  return glob.replace(/\{([^,}]*)[^}]*\}/g, "$1").replace(/\[(\w)[^\]]*\]/g, "$1")
    .replace(/\*+|(?<=\/)$/g, "example").replaceAll("?", "x");
}
