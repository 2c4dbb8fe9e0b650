import assert from "node:assert/strict";
import { globSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { memoryFolder } from "../../../lib/host/folders.ts";
import { removeLesson } from "../../../lib/learn/lessons/keep.ts";
import type { Lesson } from "../../../lib/learn/lessons/lesson.ts";
import { shareLesson } from "../../../lib/learn/sharing/share.ts";
import { retireSkill } from "../../../lib/skills/forge/retire.ts";
import { type Scratch, scratchWorkspace } from "../../learn/lessons/scratch_workspace.ts";

type Lessons = Record<"first" | "memory" | "reminder" | "shared", Lesson>;

const retire = (box: Scratch, name: string) =>
  retireSkill(box, name, { why: "Old", scope: undefined });

const CHANGES: Record<string, (box: Scratch, lessons: Lessons) => unknown> = {
  "adding a note": (box) => box.add("Third", { tier: "note" }),
  "adding a note in a new file": (box) => box.add("Third", { tier: "note", scope: "global" }),
  "adding a memory note": (box) => box.add("Third", { tier: "note", scope: "memory" }),
  "removing a note": (box, { first }) => removeLesson(box, first),
  "removing a memory note": (box, { memory }) => removeLesson(box, memory),
  "sharing a lesson": (box, { reminder }) => shareLesson(box, reminder, box),
  "removing a shared lesson": (box, { shared }) => removeLesson(box, shared),
  "retiring a skill": (box) => retire(box, "tag"),
  "retiring a linked skill": (box) => retire(box, "linked"),
};

/** The person's files, with their texts. */
function filesOf({ userHome }: Scratch) {
  return globSync(["**/*", "**/.claude/**/*", "**/.compound-*"], { cwd: userHome })
    .filter((path) => !path.includes("compound/state")).sort()
    .map((path) => join(userHome, path))
    .filter((path) => !lstatSync(path).isDirectory())
    .map((path) => [path, lstatSync(path).isFile() && readFileSync(path, "utf8")]);
}

/** Like a full disk, a deferred constraint lets every statement pass and fails the commit. */
const FAILING_COMMIT = `
  CREATE TEMP TABLE parents (id PRIMARY KEY);
  CREATE TEMP TABLE orphans (id REFERENCES parents DEFERRABLE INITIALLY DEFERRED);
  CREATE TEMP TRIGGER doom AFTER INSERT ON ledger BEGIN INSERT INTO orphans VALUES (1); END`;

for (const [name, change] of Object.entries(CHANGES)) {
  Deno.test(`when the commit fails, ${name} leaves every file as it was`, async () => {
    using box = scratchWorkspace();
    box.write("CLAUDE.md", "# Mine\n");
    for (const folder of [".claude/skills/tag", "elsewhere"]) {
      box.write(`${folder}/SKILL.md`, "Tag\n");
    }
    Deno.symlinkSync("../../elsewhere", `${box.here.root}/.claude/skills/linked`);
    Deno.mkdirSync(memoryFolder(box.home.host, box.here.project), { recursive: true });
    const lessons = {
      first: box.add("First", { tier: "note" }),
      memory: box.add("Remember", { tier: "note", scope: "memory" }),
      reminder: box.add("Mind it", { triggers: { errors: ["oops"] } }),
      shared: await shareLesson(box, box.add("For all", { triggers: { errors: ["ouch"] } }), box),
    };
    box.add("Second", { tier: "note" });
    const before = filesOf(box);
    box.store.exec(FAILING_COMMIT);

    await assert.rejects(async () => await change(box, lessons), /FOREIGN KEY/);
    assert.deepEqual(filesOf(box), before);

    box.store.exec("DROP TRIGGER doom");
    await change(box, lessons);
    assert.notDeepEqual(filesOf(box), before);
  });
}
