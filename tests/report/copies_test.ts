import assert from "node:assert/strict";
import * as fc from "fast-check";
import { FIELD, FIELDS } from "../../lib/learn/history/usage.ts";
import { mergeCopies } from "../../lib/report/copies.ts";
import { seeded } from "../support/property.ts";

/** Ids that differ only in their high bits want the same slot, and those that end in ones the last. */
const ids = fc.tuple(fc.nat(3), fc.constantFrom(0, 1, 2 ** 32 - 1))
  .map(([high, low]) => high * 2 ** 50 + low);
const histories = fc.array(fc.array(fc.record({ id: ids, output: fc.nat(9) })));

Deno.test("the first of each message is left, with the largest figure of its copies", () => {
  fc.assert(
    fc.property(histories, (history) => {
      const runs = history.map((messages) => {
        const numbers = new Float64Array(messages.length * FIELDS);
        messages.forEach(({ id, output }, index) => {
          numbers[index * FIELDS + FIELD.id] = id;
          numbers[index * FIELDS + FIELD.output] = output;
        });
        return numbers;
      });

      mergeCopies(runs);

      const left = history.flatMap((messages, run) =>
        messages.flatMap(({ id }, index) => {
          const numbers = runs[run]!.subarray(index * FIELDS);
          return numbers[FIELD.at] === 0 ? [[id, numbers[FIELD.output]]] : [];
        })
      );
      const expected = [...Map.groupBy(history.flat(), ({ id }) => id)]
        .map(([id, copies]) => [id, Math.max(...copies.map(({ output }) => output))]);
      assert.deepEqual(left, expected);
    }),
    seeded(500),
  );
});
