import assert from "node:assert/strict";
import { UserError } from "../../../lib/base/errors.ts";
import { withHooks, withoutHooks } from "../../../lib/host/settings_hooks.ts";
import { MARKER, WIRING } from "../../../lib/host/wiring.ts";
import { SETTINGS_PART } from "../../../lib/setup/install/settings_edit.ts";

const FILE = "settings.json";
const theirs = { type: "command", command: "./notify.sh" };

const LAYOUTS: Record<string, string | undefined> = {
  "a missing file": undefined,
  "an empty file": "",
  "a blank file with a BOM": "\ufeff\r\n",
  "an empty object with a space in it": "{ }",
  "hooks that are null": '{\n  "hooks": null\n}\n',
  "an event that is null or empty": '{\n  "hooks": { "Stop": null, "PreToolUse": [\n  ] }\n}\n',
  "one line": '{"model":"opus","hooks":{}}',
  "tabs, CRLF and a BOM": '\ufeff{\r\n\t"model": "opus"\r\n}',
  "a repeated key": '{"hooks":{"Stop":[]},"hooks":{}}',
  "numbers and escapes that JSON.stringify would respell": '{"a":1.50,"b":"\\u00e9\\/","2":1e3}',
  "a malformed Stop hook, which the host only skips": '{"hooks":{"Stop":[null,{"hooks":3}]}}',
};

for (const [name, original] of Object.entries(LAYOUTS)) {
  Deno.test(`hooks go into ${name} once, and come out without a trace`, () => {
    const wired = withHooks(original, [], FILE);

    const { hooks } = JSON.parse(wired.replace("\ufeff", ""));
    for (const { event } of WIRING) {
      assert.ok(hooks[event].at(-1).hooks[0].command.includes(MARKER));
    }
    assert.equal(withHooks(wired, [], FILE), wired);
    assert.equal(SETTINGS_PART.remove(wired, { original, written: "" }, FILE), original);
  });
}

Deno.test("new lines follow the file's indentation and line endings", () => {
  const wired = withHooks('{\r\n\t"model": "opus"\r\n}\r\n', [], FILE);
  assert.equal(
    wired,
    `${JSON.stringify(JSON.parse(wired), null, "\t")}\n`.replaceAll("\n", "\r\n"),
  );
});

const REFUSED: [text: string, place: string][] = [
  ['{\n  "permissions": { "deny": ["Read(.env)"] },\n}', "line 2, column 44: a trailing comma"],
  ['{\n  "permissions": { "deny": [', "line 2, column 29: the file ends too soon"],
  ['{\n  // mine\n  "model": "opus"\n}', "line 2, column 3: a comment"],
  ['{"a": 1 "b": 2}', "line 1, column 9: comma expected"],
  ["[]", "the top level"],
  ["null", "the top level"],
  ['{"model": 4}', "at model"],
  ['{"statusLine": "mine.sh"}', "at statusLine"],
  ['{"hooks": []}', "at hooks"],
  ['{"hooks": {"Stop": {}}}', "at hooks.Stop"],
  [
    '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command"}]}]}}',
    "PreToolUse[0].hooks[0].command",
  ],
];

for (const [text, place] of REFUSED) {
  Deno.test(`${JSON.stringify(text)} is refused, naming the place`, () => {
    assert.throws(
      () => withHooks(text, [], FILE),
      (error) => error instanceof UserError && error.message.includes(place),
    );
  });
}

Deno.test("an earlier version's hooks are rewired where they stand", () => {
  const settings = JSON.parse(withHooks("{}", [], FILE));
  settings.hooks.Stop.push({ hooks: [theirs] });
  const text = JSON.stringify(settings, null, 2);
  const earlier = text.replaceAll("h=session", "cd /home/a; h=session");

  assert.notEqual(earlier, text);
  assert.equal(withHooks(earlier, [], FILE), text);
});

Deno.test("doubled hooks and those of another version are dropped", () => {
  const wired = withHooks("{}", [], FILE);
  const settings = JSON.parse(wired);
  settings.hooks.Stop.push(settings.hooks.Stop[0]);
  settings.hooks.Notification = [{ hooks: [{ type: "command", command: `true ${MARKER}old` }] }];

  assert.equal(withHooks(JSON.stringify(settings, null, 2), [], FILE), wired);
});

Deno.test("a hook that the person put in our group stays, as does one that mentions us", () => {
  const mention = { type: "command", command: `grep '${MARKER}call' settings.json # compound` };
  const settings = JSON.parse(withHooks("{}", [], FILE));
  settings.hooks.Stop[0].hooks.push(theirs, mention);

  const rest = withoutHooks(JSON.stringify(settings), "{}", FILE);

  assert.equal(rest, JSON.stringify({ hooks: { Stop: [{ hooks: [theirs, mention] }] } }));
});

Deno.test("removing hooks does not revive a key that a later one hid", () => {
  const original = `{"hooks":{"Stop":[{"hooks":[${JSON.stringify(theirs)}]}]},"hooks":{}}`;
  assert.equal(withoutHooks(withHooks(original, [], FILE), "", FILE), original);
});
