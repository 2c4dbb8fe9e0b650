import assert from "node:assert/strict";
import { runsOf } from "../../../lib/store/project/runs.ts";

Deno.test("a run has the latest variables of a command line, however many it sets", () => {
  const exports = Array.from({ length: 300 }, (_, n) => `export V${n}=${n}; `).join("");

  const { variables } = runsOf(`${exports}V299=last make`, "/work").at(-1)!;

  assert.deepEqual([variables.V0, variables.V250, variables.V299], [undefined, "250", "last"]);
});

Deno.test("a directory that is longer than any path is not followed", () => {
  const directoryAfter = (times: number) =>
    runsOf(`${"cd a; ".repeat(times)}make`, "/work").at(-1)!.directory;

  assert.deepEqual([directoryAfter(2), directoryAfter(3000)], ["/work/a/a", undefined]);
});
