import assert from "node:assert/strict";
import * as fc from "fast-check";
import { withHooks } from "../../../lib/host/settings_hooks.ts";
import { allowRules } from "../../../lib/host/settings_rules.ts";
import { MARKER, WIRING } from "../../../lib/host/wiring.ts";
import { SETTINGS_PART, settingsEdit } from "../../../lib/setup/install/settings_edit.ts";
import { seeded } from "../../support/property.ts";

const FILE = "settings.json";

const RUNS = seeded(60);

interface Group {
  matcher?: string;
  hooks: { type: string; command: string }[];
}

interface Settings {
  hooks?: Record<string, Group[] | null | undefined> | null;
  permissions?: { allow?: string[]; deny?: string[] };
  [key: string]: unknown;
}

const event = fc.constantFrom("Notification", ...WIRING.map(({ event }) => event));
const group: fc.Arbitrary<Group> = fc.record({
  matcher: fc.string(),
  hooks: fc.array(
    fc.record({ type: fc.constant("command"), command: fc.string({ unit: "binary" }) }),
    {
      maxLength: 2,
    },
  ),
}, { requiredKeys: ["hooks"] });

// One of the person's rules may be the very one that an install would add.
const rules = fc.array(fc.oneof(fc.string(), fc.constantFrom(...allowRules("compound"))), {
  maxLength: 2,
});

const settings: fc.Arbitrary<Settings> = fc.record({
  model: fc.string(),
  hooks: fc.option(fc.dictionary(event, fc.option(fc.array(group, { maxLength: 2 })))),
  permissions: fc.record({ allow: rules, deny: rules }, { requiredKeys: [] }),
  unknownKey: fc.jsonValue({ maxDepth: 2 }),
}, { requiredKeys: [] });

/** A way of saving settings that is the same throughout the file, as an editor's is. */
const style = fc.record({
  bom: fc.constantFrom("", "\ufeff"),
  indent: fc.constantFrom("", "  ", "    ", "\t"),
  newline: fc.constantFrom("\n", "\r\n"),
  end: fc.constantFrom("", "\n", "\n\n"),
}).map(({ bom, indent, newline, end }) => (value: Settings): string =>
  (bom + JSON.stringify(value, null, indent) + end).replaceAll("\n", newline)
);

/** Settings with any white space between any two tokens. */
const untidyText = fc
  .tuple(settings, fc.array(fc.constantFrom("", " ", "\n", "\r\n\t", "\n   "), { minLength: 1 }))
  .map(([value, gaps]) => {
    const tokens = JSON.stringify(value).match(/"(?:[^"\\]|\\.)*"|[{}[\],:]|[^"{}[\],:]+/gs)!;
    return tokens.map((token, index) => gaps[index % gaps.length] + token).join("");
  });

function wire(text: string, original: string, launcher = "'/home/a (b)/compound'"): string {
  const edit = settingsEdit(
    [],
    ["compound", launcher].flatMap(allowRules),
  );
  return edit.write(text, original, FILE)!;
}

/** The way back that is taken when someone else has written to the file since. */
function unwire(text: string, original: string): string {
  return SETTINGS_PART.remove(text, { original, written: "" }, FILE)!;
}

function parsed(text: string): Settings {
  return JSON.parse(text.replace(/^\ufeff/, ""));
}

Deno.test("any settings, however laid out, come back byte for byte", async () => {
  const tidyText = fc.tuple(settings, style).map(([value, save]) => save(value));
  await fc.assert(
    fc.property(fc.oneof(tidyText, untidyText), (original) => {
      const wired = wire(original, original);
      const rewired = wire(wired, original, "/moved/compound");

      assert.equal(wire(wired, original), wired);
      assert.ok(!rewired.includes("/compound'"));
      assert.equal(unwire(rewired, original), original);
    }),
    RUNS,
  );
});

Deno.test("wiring adds its groups at the end of each event, and changes nothing else", async () => {
  await fc.assert(
    fc.property(untidyText, (original) => {
      const [expected, wired] = [parsed(original), parsed(withHooks(original, [], FILE))];
      for (const [event, wires] of Map.groupBy(WIRING, ({ event }) => event)) {
        const ours = wired.hooks![event]!.slice(-wires.length);
        assert.ok(ours.every(({ hooks }) => hooks[0]!.command.includes(MARKER)));
        ((expected.hooks ??= {})[event] ??= []).push(...ours);
      }
      assert.deepEqual(wired, expected);
    }),
    RUNS,
  );
});

Deno.test("after the person's own edits, only those edits remain", async () => {
  const additions = fc.array(fc.tuple(event, group, fc.boolean()), { maxLength: 3 });
  await fc.assert(
    fc.property(settings, style, additions, fc.string(), (value, save, additions, theme) => {
      const edited = (text: string): string => {
        const value: Settings = { ...parsed(text), theme };
        if (theme) ((value.permissions ??= {}).allow ??= []).push(`Read(${theme})`);
        for (const [event, group, atFront] of additions) {
          ((value.hooks ??= {})[event] ??= [])[atFront ? "unshift" : "push"](group);
        }
        return save(value);
      };
      const original = save(value);

      const rest = unwire(edited(wire(original, original)), original);

      assert.deepEqual(parsed(rest), parsed(edited(original)));
      assert.equal(rest, save(parsed(rest)));
    }),
    RUNS,
  );
});
