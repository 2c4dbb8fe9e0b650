/** Putting a probe through the hooks' own diagnosis and matching. */

import type { Call } from "../../base/event.ts";
import { diagnose } from "../../base/failures/diagnose.ts";
import { describeCall, kindOfTool } from "../../host/tools.ts";
import type { MatchInput } from "../triggers/match_input.ts";
import type { Probe } from "../triggers/probe.ts";
import { typedWords } from "../triggers/theme_words.ts";
import type { Triggers } from "./lesson.ts";
import { type Match, match } from "./match.ts";

/** The trigger that a probe sets off. An error with no call is tried on each signature's own. */
export function tryProbe(triggers: Triggers, probe: Probe): Match | undefined {
  const found = match(triggers, matchInputOf(probe));
  if (found || probe.error === undefined || (probe.command ?? probe.tool)) return found;
  const { signatures = [], fixes } = triggers;
  return signatures.flatMap(({ key }) => [{ command: key }, { tool: key }])
    .map((call) => match({ signatures, fixes }, matchInputOf({ ...probe, ...call })))
    .find(Boolean);
}

/** What the hooks would make of a probe once its call has ended. */
export function matchInputOf(probe: Probe): MatchInput {
  const { error, prompt, path } = probe;
  const call = callOf(probe);
  return {
    call,
    finishing: probe.at === "finish",
    failure: call && error !== undefined ? diagnose(call, error) : undefined,
    error: error?.toLowerCase(),
    prompt: prompt?.toLowerCase(),
    themeWords: prompt === undefined ? undefined : typedWords(prompt),
    paths: path === undefined ? undefined : [path.replace(/^\.\//, "")],
  };
}

function callOf({ command, tool, path }: Probe): Pick<Call, "kind" | "tool" | "input"> | undefined {
  if (command !== undefined) return describeCall("Bash", { command });
  if (tool === undefined) return path === undefined ? undefined : describeCall("Edit", {});
  const kind = kindOfTool(tool);
  return { kind: kind === "other" ? "skill" : kind, tool, input: "" };
}
