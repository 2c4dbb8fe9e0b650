import assert from "node:assert/strict";
import type { Triggers } from "../../../lib/learn/lessons/lesson.ts";
import { explain } from "../../../lib/learn/lessons/why.ts";
import type { Probe } from "../../../lib/learn/triggers/probe.ts";
import { scratchWorkspace } from "./scratch_workspace.ts";

const NO_SCRIPT = { signatures: [{ key: "npm test", errorClass: "error: no script in <path>" }] };

Deno.test("why names what fires, and what keeps a matching lesson from it", () => {
  using scratch = scratchWorkspace();
  const triggers = { commands: ["npm test"] };
  scratch.add("reminder", { triggers });
  scratch.add("guard", { triggers, tier: "guard" });
  scratch.add("note", { triggers, tier: "note" });
  scratch.add("unrelated", { triggers: { commands: ["cargo build"], keywords: ["npm"] } });
  scratch.repository("other").add("foreign", { triggers });
  const { id } = scratch.add("stale", { triggers });
  scratch.store.run("INSERT INTO suspensions (lesson, at) VALUES (?, 1)", id);

  const { fires, near } = explain(scratch, { command: "npm test" });

  assert.deepEqual(fires.map(({ lesson, stops }) => [lesson.text, stops]), [["guard", true], [
    "reminder",
    false,
  ]]);
  const reasons = Object.fromEntries(near.map(({ lesson, reason }) => [lesson.text, reason]));
  assert.deepEqual(Object.keys(reasons).sort(), ["foreign", "note", "stale"]);
  assert.match(reasons.foreign!, /belongs to the project .*other/);
  assert.match(reasons.note!, /always loaded/);
  assert.match(reasons.stale!, /suspended/);
});

Deno.test("why says what a near miss lacks", () => {
  using scratch = scratchWorkspace();
  const misses: [Triggers, Probe, RegExp][] = [
    [{ commands: ["git push --force"] }, { command: "git push" }, /lacks `--force`/],
    [{ commands: ["npm test"] }, { command: 'echo "npm test"' }, /not run as a command/],
    [{ commands: ["npm test"] }, { command: "pnpm test" }, /does not run `npm`/],
    [{ commands: ["make"], fixes: ["make -j4"] }, { command: "make -j4" }, /working form/],
    [{ commands: ["pytest"], exact: true }, { command: "uv run pytest" }, /no wrapper/],
    [NO_SCRIPT, { command: "npm test" }, /only when `npm test` fails/],
    [{ errors: ["port is taken"] }, { error: "port is closed" }, /does not have the text/],
    [{ keywords: ["deploy", "staging"] }, { prompt: "deploy it" }, /lacks the word "staging"/],
    [{ paths: ["db/*.sql"] }, { path: "db/old/a.sql" }, /does not match "db\/\*\.sql"/],
  ];

  for (const [index, [triggers, probe, reason]] of misses.entries()) {
    const own = scratch.repository(`case-${index}`);
    const { id } = own.add("A lesson", { triggers });
    const { fires, near } = explain(own, probe);
    assert.deepEqual(fires, []);
    assert.match(near.find(({ lesson }) => lesson.id === id)?.reason ?? "", reason);
  }
});

Deno.test("an error alone finds the mined lesson that it belongs to", () => {
  using scratch = scratchWorkspace();
  scratch.add("Mined", { triggers: NO_SCRIPT });

  const kinds = (probe: Probe): string[] => explain(scratch, probe).fires.map(({ kind }) => kind);
  assert.deepEqual(kinds({ error: "error: no script in web/package.json" }), ["signature"]);
  assert.deepEqual(kinds({ command: "make", error: "error: no script in web/package.json" }), []);
});
