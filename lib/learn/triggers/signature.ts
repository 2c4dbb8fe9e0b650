import { type Signature, signatureId } from "../../base/failures/failure.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { failedInWorkingForm, matchingParts } from "./command_form.ts";
import { likeness } from "./likeness.ts";
import { fillPlaceholders, OTHER_ERROR, type Probe } from "./probe.ts";
import type { Trigger } from "./trigger.ts";

/** One call key failing with one error class. */
export const SIGNATURE: Trigger<Signature> = {
  kind: "signature",
  rank: 60,
  lookup: "signature",
  needles: (all) => all.map(signatureId),
  moment: () => "failure",
  match: (all, input, forms) =>
    all.find((each) =>
      signatureId(each) === input.failure?.signature && !failedInWorkingForm(forms, input)
    )?.errorClass,
  describe: (all) => all.map(({ key }) => `this failure of \`${key}\``),
  misses: (all, { command = "", tool, error }) =>
    all.map(({ key, errorClass }) => {
      const sameCall = key === tool || matchingParts(key, {}, parseCommand(command)).length > 0;
      const alike = error ? [likeness(errorClass, error), likeness(error, errorClass)] : [];
      const reason = `It fires only when \`${key}\` fails with "${errorClass}"`;
      return [Math.max(sameCall ? 0.8 : 0, ...alike), reason];
    }),
  examples(all, _forms, fires): [Probe[], Probe[]] {
    const hits = all.flatMap(({ key, errorClass }) =>
      [{ command: key }, { tool: key }]
        .flatMap((call) =>
          [fillPlaceholders(errorClass), errorClass].map((error) => ({ ...call, error }))
        )
        .find(fires) ?? []
    );
    return [hits, hits.map((probe) => ({ ...probe, error: OTHER_ERROR }))];
  },
};
