import { failedInWorkingForm } from "./command_form.ts";
import { likeness } from "./likeness.ts";
import { OTHER_ERROR } from "./probe.ts";
import type { Trigger } from "./trigger.ts";

/** Text in an error, in any letter case. */
export const ERROR: Trigger = {
  kind: "error",
  rank: 50,
  flag: { value: "TEXT", help: "an error that has this text" },
  lookup: "error",
  needles: (texts) => texts.map((text) => text.toLowerCase()),
  moment: () => "failure",
  match: (texts, input, forms) =>
    texts.find((text) =>
      input.error?.includes(text.toLowerCase()) && !failedInWorkingForm(forms, input)
    ),
  describe: (texts) => texts.map((text) => `an error with "${text}"`),
  misses: (texts, { error = "" }) =>
    texts.map((text) => [likeness(text, error), `The error does not have the text "${text}"`]),
  examples: (texts) => [texts.map((error) => ({ error })), [{ error: OTHER_ERROR }]],
};
