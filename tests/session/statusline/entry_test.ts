import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  wiredStatusLine,
  withoutStatusLine,
  withStatusLine,
} from "../../../lib/host/status_line_entry.ts";

const FILE = "settings.json";

const wrap = (text: string | undefined, refresh = 1) => withStatusLine(text, refresh, FILE);
const unwrap = (text: string) => withoutStatusLine(text, "", FILE);
const entryOf = (text: string) => JSON.parse(text).statusLine;
const settingsWith = (entry: object) =>
  JSON.stringify({ statusLine: { type: "command", ...entry } });

Deno.test("any status line comes back byte for byte from our entry alone", () => {
  const pieces = ["'", '"', "\\", "\n", " ", "$1", "$&", ";", " -; (", "é", "x", "-"];
  const command = fc.string({ unit: fc.constantFrom(...pieces, " #compound:statusline") });
  const entry = fc.record({
    padding: fc.nat(4),
    refreshInterval: fc.constantFrom(1, 2.5, 30),
    type: fc.constant("command"),
    command,
  }, { requiredKeys: ["type", "command"] });
  const style = fc.tuple(fc.constantFrom("", "  ", "\t"), fc.constantFrom("\n", "\r\n"));
  const refresh = fc.constantFrom(0, 1, 5);

  fc.assert(
    fc.property(fc.option(entry), style, refresh, refresh, (own, [indent, end], first, second) => {
      const settings = { model: "opus", statusLine: own ?? undefined };
      const text = JSON.stringify(settings, null, indent).replaceAll("\n", end);
      const wrapped = wrap(text, first);

      assert.equal(wiredStatusLine(text, FILE), undefined);
      assert.equal(wiredStatusLine(wrapped, FILE)?.own?.command, own?.command);
      assert.equal(entryOf(wrapped).padding, own?.padding);
      assert.equal(wrap(wrapped, first), wrapped);
      assert.equal(unwrap(wrap(wrapped, second)), text);
    }),
    { seed: 8, numRuns: 300 },
  );
});

Deno.test("the host paints at the shorter of our interval and the person's", () => {
  const interval = (refreshInterval: number | undefined, ours: number) =>
    entryOf(wrap(settingsWith({ command: "date", refreshInterval }), ours)).refreshInterval;

  assert.equal(interval(undefined, 1), 1);
  assert.equal(interval(10, 1), 1);
  assert.equal(interval(2, 5), 2);
  assert.equal(interval(10, 0), 10);
  assert.equal(interval(undefined, 0), undefined);
});

Deno.test("an interval that the person set on our entry stays theirs", () => {
  const edited = { ...entryOf(wrap(settingsWith({ command: "date" }))), refreshInterval: 7 };
  const theirs = { type: "command", command: "date", refreshInterval: 7 };

  assert.deepEqual(entryOf(unwrap(settingsWith(edited))), theirs);
  assert.deepEqual(entryOf(unwrap(wrap(settingsWith(edited)))), theirs);
});

Deno.test("a line that is not ours is left alone, even if it holds ours", () => {
  const text = settingsWith({ command: `date; ${entryOf(wrap(undefined)).command}` });

  assert.equal(unwrap(text), text);
  assert.equal(unwrap(wrap(text)), text);
});
