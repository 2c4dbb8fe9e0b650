import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../../../lib/base/errors.ts";
import { readSuite, requireSealedPair } from "../../../lib/skills/eval/suite.ts";
import { parseSuite } from "../../../lib/skills/eval/suite_parse.ts";
import { suiteSchema } from "../../../lib/skills/eval/suite_shape.ts";
import { scratchFolder } from "../../base/files/scratch_folder.ts";
import { inCheckout } from "../../support/checkout.ts";
import { put, routing, suiteOf, writing } from "./run_support.ts";

const SUITE = suiteOf([writing("a", 1)]);
const TEXT = JSON.stringify(SUITE, null, 2);

const parsed = (suite: unknown) =>
  parseSuite(typeof suite === "string" ? suite : JSON.stringify(suite), "suite.json");
const withCase = (fields: object) => suiteOf([writing("a", 1, fields)]);
const expecting = (...expectations: object[]) => withCase({ expectations });

function refuses(action: () => unknown, cause: RegExp): void {
  assert.throws(action, (error) => {
    assert(error instanceof UserError, String(error));
    assert.match(error.message, cause);
    return true;
  });
}

Deno.test("a suite reads the same however an editor saved it", () => {
  using folder = scratchFolder();
  const forms = [
    `\ufeff${TEXT.replaceAll("\n", "\r\n")}`,
    `// Why [ these { cases\n${TEXT.replace('"mode"', '/* see "notes" */ "mode"')}`,
    TEXT.replace(/\n}$/, ",\n}\n\n"),
  ];
  for (const form of forms) {
    put(folder.path, { "suite.json": form });
    const { path: _, folder: __, ...suite } = readSuite(folder.path);
    assert.deepEqual(suite, { ...SUITE, reps: 1 });
  }
});

Deno.test("a fault is named with its line and its field", () => {
  const faults: [string, RegExp][] = [
    [TEXT.replace('"mode"', '"skill": "x",\n"mode"'), /line 4, column 3: duplicate key "skill"/],
    [TEXT.replace('"value": 1', '"value": {"k": 1, "\\u006b": 2}'), /line 17.*duplicate key "k"/],
    [
      TEXT.replace('"critical"', '"critcal"'),
      /line 11, column 7: cases\[0\].critcal is an unknown/,
    ],
    [TEXT.replace("optimize", "optimise"), /line 4.*Did you mean "optimize"/],
    [TEXT.replace("json_equals", "json_equal"), /line 15.*Did you mean "json_equals"/],
    [TEXT.replace("1", '"1"'), /line 2, column 3: version must not be in quotes/],
    [TEXT.replace('"value": 1', '"value": [1e999]'), /value holds a number that is too large/],
    [TEXT.slice(0, -8), /ends too soon/],
    [TEXT.replace(",", ""), /line 3, column 3: not JSON \(comma expected\)/],
    [" \n", /it is empty/],
    ["[]", /the suite must be an object/],
  ];
  for (const [text, cause] of faults) refuses(() => parsed(text), cause);
});

Deno.test("nesting is refused at a fixed depth, and never overflows the stack", () => {
  const nested = (depth: number) =>
    TEXT.replace('"value": 1', `"value": ${"[".repeat(depth)}${"]".repeat(depth)}`);

  assert.equal(parsed(nested(95)).cases.length, 1);
  for (const text of [nested(96), nested(2_000), nested(100_000), "[},".repeat(100_000)]) {
    refuses(() => parsed(text), /more than 100 levels/);
  }
});

Deno.test("every field is held to its range", () => {
  const validator = { kind: "validator", path: "check" };
  const faults: [object, RegExp][] = [
    [{ ...SUITE, version: 2 }, /version must be 1/],
    [{ ...SUITE, skill: "Totals" }, /skill must be 1 to 63/],
    [{ ...SUITE, skill: "a".repeat(64) }, /skill must be 1 to 63/],
    [{ ...SUITE, mode: "reuse" }, /mode must be one of create, optimize, no_skill/],
    [{ ...SUITE, reps: 0 }, /reps must be at least 1/],
    [{ ...SUITE, reps: 21 }, /reps must be at most 20/],
    [{ ...SUITE, reps: 1.5 }, /reps must be a whole number/],
    [{ ...SUITE, candidate: "new" }, /candidate is an unknown field/],
    [suiteOf([]), /at least one case/],
    [suiteOf([writing("a", 1), writing("a", 2)]), /cases\[1\].id repeats/],
    [withCase({ critical: "yes" }), /critical must be true or false/],
    [withCase({ prompt: " " }), /prompt must not be empty/],
    [withCase({ source: undefined }), /source is missing/],
    [expecting(), /at least one expectation/],
    [expecting({ kind: "json_equals", path: "a" }), /value is missing/],
    [expecting({ kind: "file_sha256", path: "a", value: "0".repeat(64) }), /must be "sha256:"/],
    [expecting({ ...validator, timeout_seconds: 121 }), /must be at most 120/],
  ];
  for (const [suite, cause] of faults) refuses(() => parsed(suite), cause);

  assert.deepEqual(parsed(expecting(validator)).cases[0]!.expectations, [
    { ...validator, args: [], timeout_seconds: 10 },
  ]);
});

Deno.test("an expected value is kept whole, whatever its keys are called", () => {
  const value = '{"__proto__":{"a":1},"constructor":null}';
  const [expected] = parsed(TEXT.replace('"value": 1', `"value": ${value}`)).cases[0]!.expectations;

  assert.equal(
    JSON.stringify(expected),
    `{"kind":"json_equals","path":"out.json","value":${value}}`,
  );
});

Deno.test("a critical case needs a strong check, and a routing case may not give its answer away", () => {
  const weak = { kind: "file_exists", path: "a" };
  const selects = { kind: "selected_skill", value: "totals" };
  const asking = (prompt: string) => suiteOf([{ ...routing("a"), prompt }]);

  refuses(() => parsed(expecting(weak)), /need a strong kind/);
  refuses(() => parsed(withCase({ critical: false, expectations: [selects] })), /only a routing/);
  for (const expectations of [[weak], [selects, selects]]) {
    refuses(() => parsed(withCase({ plane: "routing", expectations })), /must be exactly one/);
  }
  for (const prompt of ["Use totals.", "/totals now", "TOTALS"]) {
    refuses(() => parsed(asking(prompt)), /names the skill/);
  }
  assert(parsed(asking("Add the subtotals")));
  assert(parsed(withCase({ critical: false, expectations: [weak] })));
});

Deno.test("no path can leave its folder, by its spelling or through a symlink", () => {
  for (const path of ["..", "../a", "a/../../b", "/a", "\\a", "C:\\a", "a\\..\\..", "a\n/../.."]) {
    refuses(() => parsed(withCase({ fixture: path })), /fixture must be a relative path/);
    refuses(() => parsed(expecting({ kind: "validator", path })), /path must be a relative path/);
    refuses(() => parsed(expecting({ kind: "json_equals", path, value: 1 })), /must be a relative/);
  }

  using folder = scratchFolder();
  const root = join(folder.path, "suite");
  put(folder.path, { "outside/a/check": "", "suite/fixtures/b..c/input/x": "" });
  Deno.symlinkSync("../outside", join(root, "door"));
  const read = (suite: object) => (put(root, { "suite.json": suite }), readSuite(root));
  refuses(() => read(withCase({ fixture: "door/a" })), /through a symlink/);
  refuses(() => read(expecting({ kind: "validator", path: "door/a/check" })), /through a symlink/);
  refuses(() => read(withCase({ fixture: "gone" })), /not found.*fixtures\/gone and gone/);
  assert.equal(read(withCase({ fixture: "b..c" })).cases[0]!.fixture, "fixtures/b..c");
});

Deno.test("a file that is missing, too large or not text is refused", () => {
  using folder = scratchFolder();
  const path = join(folder.path, "suite.json");

  refuses(() => readSuite(path), /There is no suite file/);
  Deno.writeTextFileSync(path, TEXT.padEnd(1_000_000));
  assert.equal(readSuite(path).skill, "totals");
  Deno.writeTextFileSync(path, TEXT.padEnd(1_000_001));
  refuses(() => readSuite(path), /over 1,000,000 bytes/);
  Deno.writeFileSync(path, Uint8Array.of(0x7b, 0x0a, 0xe9, 0x7d));
  refuses(() => readSuite(path), /not valid UTF-8 at line 2/);
});

Deno.test("a sealed suite is of the same experiment, and has no visible case", () => {
  const sealing = (id: string, more = {}) => () =>
    requireSealedPair(parsed(SUITE), parsed(suiteOf([writing(id, 1)], more)));

  sealing("b")();
  refuses(sealing("a"), /"a" is in both/);
  refuses(sealing("b", { skill: "other" }), /skill is other/);
  refuses(sealing("b", { mode: "create" }), /mode is create/);
  refuses(sealing("b", { reps: 2 }), /reps is 2/);
});

Deno.test("the published schema is current, and judges suites as the program does", () => {
  const published = JSON.parse(Deno.readTextFileSync(inCheckout("schemas/suite.json")));
  assert.deepEqual(published, JSON.parse(suiteSchema()), "Run `deno task schema`");

  const schema = z.fromJSONSchema(published);
  const examples = globSync(inCheckout("examples/*/suite*.json"));
  assert.equal(examples.length, 4);
  for (const path of examples) schema.parse(JSON.parse(Deno.readTextFileSync(path)));
  for (const suite of [{ ...SUITE, reps: 0 }, withCase({ fixture: "../a" }), withCase({ x: 1 })]) {
    assert.equal(schema.safeParse(suite).success, false);
  }
});
