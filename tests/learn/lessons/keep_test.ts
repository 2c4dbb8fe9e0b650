import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dayOf } from "../../../lib/base/text.ts";
import { memoryFolder } from "../../../lib/host/folders.ts";
import { amendLesson, armsGuard, type Changes } from "../../../lib/learn/lessons/amend.ts";
import { verdictOn } from "../../../lib/learn/lessons/decisions.ts";
import type { Request } from "../../../lib/learn/lessons/draft.ts";
import {
  findLesson,
  listLessons,
  removeLesson,
  reviseLesson,
} from "../../../lib/learn/lessons/keep.ts";
import type { Lesson } from "../../../lib/learn/lessons/lesson.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { type Scratch, scratchWorkspace } from "./scratch_workspace.ts";

const NPM_TEST = { triggers: { commands: ["npm test"] } };

function change(scratch: Scratch, { id }: Lesson, changes: Changes): Lesson {
  const lesson = findLesson(scratch, id);
  return reviseLesson(scratch, lesson, amendLesson(lesson, changes, scratch.here.project));
}

function ledgerKinds({ store }: Scratch): string[] {
  return store.all<{ kind: string }>("SELECT kind FROM ledger ORDER BY id").map(({ kind }) => kind);
}

Deno.test("a lesson is a reminder with a trigger, a note without, and is kept once", () => {
  using scratch = scratchWorkspace();
  for (const commands of [["a", "b"], ["b", " a", "a"]]) {
    scratch.add("Triggered", { triggers: { commands } });
    scratch.add(" Plain ");
  }

  const tiers = Object.fromEntries(listLessons(scratch).map(({ text, tier }) => [text, tier]));
  assert.deepEqual(tiers, { Triggered: "reminder", Plain: "note" });
  assert.deepEqual(ledgerKinds(scratch), ["lesson_added", "lesson_added"]);
});

Deno.test("a lesson that could not work is refused, and leaves nothing", () => {
  using scratch = scratchWorkspace();
  const refused: [string, Partial<Request>, RegExp][] = [
    [" \x1b[2J\n", {}, /is empty/],
    ["x".repeat(2001), {}, /limit is 2000/],
    ["x", { tier: "reminder" }, /needs a trigger/],
    ["x", { tier: "guard", triggers: { errors: ["no"], keywords: ["no"] } }, /known before/],
    ["x", { triggers: { commands: ["a && b"] } }, /not one plain command/],
    ["x", { triggers: { tools: ["read"] } }, /would never fire/],
    ["x", { triggers: { paths: ["*?".repeat(20)] } }, /wildcards/],
    ["x", { scope: "memory", tier: "reminder", ...NPM_TEST }, /Only a note/],
    ["x", { scope: "memory" }, /no memory folder/],
  ];

  for (const [text, request, message] of refused) {
    assert.throws(() => scratch.add(text, request), { name: "UserError", message });
  }
  assert.deepEqual([listLessons(scratch), ledgerKinds(scratch)], [[], []]);
});

Deno.test("a note is one dated line, and its removal gives the file's bytes back", () => {
  using scratch = scratchWorkspace();
  const original = "\uFEFF# Rules\r\n\r\nBe brief";
  scratch.write("CLAUDE.md", original);

  const note = scratch.add("Two\nlines, @secrets.txt --> and API_KEY=abc123def");

  const line = `- ${dayOf(note.created)}: Two lines, \`@secrets.txt\` --\\> and API_KEY=[secret]`;
  assert(scratch.read("CLAUDE.md").split("\r\n").includes(`${line} <!-- ${note.id} -->`));
  removeLesson(scratch, note);
  assert.equal(scratch.read("CLAUDE.md"), original);
  assert.equal(verdictOn(scratch.store, note.lineage), "removed");
});

Deno.test("with no CLAUDE.md a note goes in a rule file, which leaves with its last note", () => {
  using scratch = scratchWorkspace();
  const notes = [scratch.add("Here"), scratch.add("Everywhere", { scope: "global" })];

  assert.deepEqual(notes.map(({ file }) => file), [
    `${scratch.here.root}/.claude/rules/compound.md`,
    `${scratch.home.host}/rules/compound.md`,
  ]);
  assert(notes.every(({ file }) => existsSync(file!)));
  for (const note of notes) removeLesson(scratch, note);
  assert(notes.every(({ file }) => !existsSync(file!)));
});

Deno.test("a note that was edited or deleted by hand stays so", () => {
  using scratch = scratchWorkspace();
  scratch.write("CLAUDE.md", "");
  scratch.add("Node 20");
  scratch.add("Unwanted");
  scratch.write(
    "CLAUDE.md",
    scratch.read("CLAUDE.md").replace("Node 20", "Node 22").replace(/.*Unwanted.*\n/, ""),
  );
  const edited = scratch.read("CLAUDE.md");

  scratch.add("Node 20");
  scratch.add("Node 22");

  assert.deepEqual(listLessons(scratch).map(({ text }) => text), ["Node 22"]);
  assert.equal(scratch.read("CLAUDE.md"), edited);
  scratch.add("Unwanted");
  assert.equal(listLessons(scratch).length, 2);
});

Deno.test("a file with two blocks stops every change to it, and hides no lesson", () => {
  using scratch = scratchWorkspace();
  scratch.write("CLAUDE.md", "");
  const note = scratch.add("First");
  scratch.write("CLAUDE.md", scratch.read("CLAUDE.md").repeat(2));

  assert.throws(() => scratch.add("Second"), /at lines 1 and 6/);
  assert.throws(() => change(scratch, note, { scope: "global" }), /at lines 1 and 6/);
  assert.deepEqual(listLessons(scratch), [note]);
  assert(!existsSync(`${scratch.home.host}/rules`));
});

Deno.test("a memory note has a file and an index line, and both follow an edit", () => {
  using scratch = scratchWorkspace();
  const folder = memoryFolder(scratch.home.host, scratch.here.project);
  Deno.mkdirSync(folder, { recursive: true });
  const index = `${folder}/MEMORY.md`;
  Deno.writeTextFileSync(index, "- [Mine](mine.md)");

  const note = change(scratch, scratch.add("Old words", { scope: "memory" }), {
    text: "New $& words",
  });

  assert.match(
    Deno.readTextFileSync(index),
    /^- \[Mine.*\n.*\(compound-\w+\.md\) — New \$& words$/,
  );
  assert.equal(findLesson(scratch, note.id).text, "New $& words");
  removeLesson(scratch, note);
  assert.equal(Deno.readTextFileSync(index), "- [Mine](mine.md)");
  assert(!existsSync(note.file!));
});

Deno.test("a lesson keeps its id through every tier and scope, and is in one place at a time", () => {
  using scratch = scratchWorkspace();
  const other = scratch.repository("other");
  scratch.write("CLAUDE.md", "Mine\n");
  const lesson = scratch.add("Use pnpm", NPM_TEST);
  const whereabouts = (): boolean[] => [
    scratch.read("CLAUDE.md") !== "Mine\n",
    ...[scratch, other].map((each) => each.fired({ command: "npm test" }).length > 0),
  ];

  change(scratch, lesson, { tier: "note" });
  assert.deepEqual(whereabouts(), [true, false, false]);
  change(scratch, lesson, { tier: "guard", scope: "global" });
  assert.deepEqual(whereabouts(), [false, true, true]);
  assert.deepEqual(change(scratch, lesson, { tier: "reminder", scope: "project" }), lesson);
  assert.deepEqual(whereabouts(), [false, true, false]);
  assert.deepEqual(ledgerKinds(scratch), ["lesson_added", ...Array(3).fill("lesson_moved")]);
});

Deno.test("an edit rewrites a note's line in its place", () => {
  using scratch = scratchWorkspace();
  scratch.write("CLAUDE.md", "");
  const first = scratch.add("First");
  scratch.add("Second");
  const before = scratch.read("CLAUDE.md");

  change(scratch, first, { text: "Reworded" });

  assert.equal(scratch.read("CLAUDE.md"), before.replace("First", "Reworded"));
});

Deno.test("an edit replaces one kind of trigger, and the working form follows the text", () => {
  using scratch = scratchWorkspace();
  const lesson = scratch.add("Use `make -j4`", {
    triggers: { commands: ["make"], errors: ["old"] },
  });

  const { triggers } = change(scratch, lesson, {
    text: "Use `make -j8`",
    triggers: { errors: ["new"] },
  });

  assert.deepEqual(triggers, { commands: ["make"], errors: ["new"], fixes: ["make -j8"] });
  assert.deepEqual(scratch.fired({ error: "old" }), []);
  assert.notEqual(scratch.add("Use `make -j4`", { triggers: lesson.triggers }).id, lesson.id);
});

Deno.test("any edit or move lifts a suspension, even one that changes nothing", () => {
  using scratch = scratchWorkspace();
  const lesson = scratch.add("Use pnpm", NPM_TEST);
  scratch.store.run("INSERT INTO suspensions (lesson, at) VALUES (?, 1)", lesson.id);

  change(scratch, lesson, { tier: "reminder" });

  assert(!isSuspended(scratch.store, lesson.id));
  assert.deepEqual(ledgerKinds(scratch), ["lesson_added", "lesson_resumed"]);
});

Deno.test("a guard is backtested again only when it would stop other calls", () => {
  using scratch = scratchWorkspace();
  const guard = scratch.add("Use pnpm", { tier: "guard", ...NPM_TEST });
  const changes: Changes[] = [{ text: "Prefer pnpm" }, { tier: "reminder" }, { scope: "global" }, {
    triggers: { commands: ["npm"] },
  }];

  const arms = changes.map((each) =>
    armsGuard(guard, amendLesson(guard, each, scratch.here.project))
  );
  assert.deepEqual(arms, [false, false, true, true]);
});
