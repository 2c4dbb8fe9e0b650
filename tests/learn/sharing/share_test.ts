import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { amendLesson, type Changes } from "../../../lib/learn/lessons/amend.ts";
import { draftLesson, lessonOf } from "../../../lib/learn/lessons/draft.ts";
import { findLesson, listLessons, removeLesson } from "../../../lib/learn/lessons/keep.ts";
import type { Lesson } from "../../../lib/learn/lessons/lesson.ts";
import { sharedLessonsAt } from "../../../lib/learn/lessons/shared_catalog.ts";
import { isSuspended, suspend } from "../../../lib/learn/lessons/suspension.ts";
import { checkLessonFiles } from "../../../lib/learn/sharing/check.ts";
import { fileText } from "../../../lib/learn/sharing/file_text.ts";
import { parseLessonFile } from "../../../lib/learn/sharing/lesson_file.ts";
import { reviseSharedLesson, shareLesson } from "../../../lib/learn/sharing/share.ts";
import { syncCheckout } from "../../../lib/learn/sharing/sync.ts";
import { seeded } from "../../support/property.ts";
import { type Scratch, scratchWorkspace } from "../lessons/scratch_workspace.ts";

const FILE = ".claude/lessons/use-pnpm.md";
const NPM_TEST = { command: "npm test" };
const ON_NPM_TEST = { triggers: { commands: ["npm test"] } };

const share = (scratch: Scratch, lesson: Lesson): Promise<Lesson> =>
  shareLesson(scratch, lesson, scratch);

async function load(scratch: Scratch, text: string): Promise<void> {
  scratch.write(FILE, text);
  assert.deepEqual(await syncCheckout(scratch.store, scratch.here), []);
}

Deno.test("a shared lesson keeps its id, fires once, and follows its file", async () => {
  using scratch = scratchWorkspace();
  const own = scratch.add("Use pnpm", ON_NPM_TEST);

  assert.equal((await share(scratch, own)).id, own.id);
  assert.deepEqual(scratch.fired(NPM_TEST), ["Use pnpm"]);
  assert.equal(scratch.add("Use pnpm", ON_NPM_TEST).shared, true);

  await load(scratch, scratch.read(FILE).replace("Use pnpm", "Use bun"));
  assert.deepEqual(scratch.fired(NPM_TEST), ["Use bun"]);

  Deno.removeSync(`${scratch.here.root}/${FILE}`);
  await syncCheckout(scratch.store, scratch.here);
  assert.deepEqual([scratch.fired(NPM_TEST), listLessons({ store: scratch.store })], [[], []]);
});

Deno.test("each checkout has its own files, and one lesson has one id in all", async () => {
  using scratch = scratchWorkspace();
  const [branch, bare] = [scratch.worktree("branch"), scratch.worktree("bare")];

  await load(scratch, "---\ncommand: npm test\n---\nOn main");
  await load(branch, "---\ncommand: npm\n---\nOn the branch");
  await syncCheckout(bare.store, bare.here);

  const all = [scratch, branch, bare];
  assert.deepEqual(all.map((each) => each.fired(NPM_TEST)), [["On main"], ["On the branch"], []]);
  const [lesson] = listLessons(scratch);
  assert.deepEqual(all.map((each) => listLessons(each).map(({ id }) => id)), [[lesson!.id], [
    lesson!.id,
  ], []]);
  assert.throws(() => removeLesson(bare, findLesson(bare, lesson!.id)), /another checkout/);
  removeLesson(scratch, lesson!);
  assert(!existsSync(lesson!.file!));
  assert.deepEqual(all.map((each) => each.fired(NPM_TEST)), [[], ["On the branch"], []]);
});

Deno.test("a checkout reached through a link into its middle has its lessons", async () => {
  using scratch = scratchWorkspace();
  scratch.write("src/a.ts", "");
  scratch.write(FILE, "---\ncommand: npm test\n---\nUse pnpm");
  const root = `${scratch.userHome}/link`;
  Deno.symlinkSync(`${scratch.here.root}/src`, root);

  await syncCheckout(scratch.store, { ...scratch.here, root });

  assert.equal(listLessons({ ...scratch, here: { ...scratch.here, root } }).length, 1);
  assert.deepEqual(scratch.fired(NPM_TEST), ["Use pnpm"]);
});

Deno.test("a broken file is reported when it changes, and the others still load", async () => {
  using scratch = scratchWorkspace();
  scratch.write(FILE, "---\ncommand: npm test\n---\nUse pnpm");
  scratch.write(".claude/lessons/broken.md", "No frontmatter");

  assert.equal((await syncCheckout(scratch.store, scratch.here)).length, 1);
  assert.equal((await syncCheckout(scratch.store, scratch.here)).length, 0);
  assert.deepEqual(scratch.fired(NPM_TEST), ["Use pnpm"]);
});

Deno.test("a changed file leaves the global lesson that it was made from in force", async () => {
  using scratch = scratchWorkspace();
  await share(scratch, scratch.add("Use pnpm", { ...ON_NPM_TEST, scope: "global" }));
  scratch.add("Use bun", ON_NPM_TEST);

  await load(scratch, scratch.read(FILE).replace("Use pnpm", "Use bun"));

  assert.deepEqual(scratch.fired(NPM_TEST), ["Use bun", "Use pnpm"]);
  assert.deepEqual(scratch.repository("other").fired(NPM_TEST), ["Use pnpm"]);
});

Deno.test("a mined lesson is shared whole, with examples for each trigger", async () => {
  using scratch = scratchWorkspace();
  const own = scratch.add("Set the upstream", {
    tier: "guard",
    lineage: "0123456789",
    triggers: {
      commands: ["git push"],
      exact: true,
      fixes: ["git push -u origin <branch>"],
      signatures: [{
        key: "git push",
        errorClass: "fatal: The current branch <branch> has no upstream branch.",
      }],
      paths: ["db/**/*.{sql,ddl}"],
    },
  });

  const shared = await share(scratch, own);

  assert.deepEqual([shared.id, shared.tier, shared.triggers], [own.id, "guard", own.triggers]);
  const { files: [file], problems } = checkLessonFiles(scratch.here.root);
  assert.deepEqual(problems, []);
  assert.deepEqual(file!.examples.map(({ fires, probe }) => [fires, probe]), [
    [true, { command: "git push" }],
    [true, {
      command: "git push",
      error: "fatal: The current branch feature/example has no upstream branch.",
    }],
    [true, { path: "db/example/example.sql" }],
    [false, { command: "git push -u origin feature/example" }],
    [false, { command: "echo git push" }],
    [false, { path: "another/file.example" }],
  ]);
});

Deno.test("a shared file names no folder of this machine", async () => {
  using scratch = scratchWorkspace();
  const { userHome, here: { root } } = scratch;
  const triggers = { commands: [`${root}/bin/build`], paths: [`${root}/db/*.sql`] };

  const shared = await share(
    scratch,
    scratch.add(`Read ${root}/docs/a.md and ${userHome}/notes.`, { triggers }),
  );

  assert.equal(shared.text, "Read docs/a.md and ~/notes.");
  assert.deepEqual(shared.triggers, { commands: ["./bin/build"], paths: ["db/*.sql"] });
  const local = scratch.add("Local", { triggers: { errors: [`cannot open ${userHome}/x`] } });
  await assert.rejects(share(scratch, local), /names a folder of this machine/);
});

Deno.test("a note, another project's lesson, a bad name and a linked folder are refused", async () => {
  using scratch = scratchWorkspace();
  const other = scratch.repository("other");
  const foreign = other.add("Use pnpm", ON_NPM_TEST);

  await assert.rejects(share(scratch, scratch.add("A note")), /loads it from .*compound\.md/);
  await assert.rejects(share(scratch, foreign), /belongs to the project/);
  await assert.rejects(shareLesson(other, foreign, { ...other, name: "../x" }), /cannot be named/);
  Deno.symlinkSync(scratch.home.host, `${other.here.root}/.claude`);
  await assert.rejects(share(other, foreign), /leads out of the checkout/);
  assert.deepEqual(other.fired(NPM_TEST), ["Use pnpm"]);
});

Deno.test("a change to a shared lesson rewrites only its own lines, and lifts a suspension", async () => {
  using scratch = scratchWorkspace();
  const typed =
    "\uFEFF---\r\n# Ours\r\nCommand:\r\n- npm test\r\nmust-fire: npm test\r\n---\r\nUse pnpm";
  await load(scratch, typed);
  const { id } = listLessons(scratch)[0]!;
  const change = (changes: Changes): Promise<Lesson> => {
    const lesson = findLesson(scratch, id);
    return reviseSharedLesson(scratch, lesson, amendLesson(lesson, changes, ""), scratch.userHome);
  };
  scratch.store.run("INSERT INTO suspensions (lesson, at) VALUES (?, 1)", id);

  await change({ tier: "reminder" });
  assert.deepEqual([scratch.read(FILE), isSuspended(scratch.store, id)], [typed, false]);
  await change({ tier: "guard" });
  assert.equal(scratch.read(FILE), typed.replace("---\r\nUse", "tier: guard\r\n---\r\nUse"));
  await change({ text: "Use bun", triggers: { commands: ["yarn"] } });
  assert.match(
    scratch.read(FILE),
    /^\uFEFF---\r\n# Ours\r\ncommands:\r\n {2}- yarn\r\nmust-fire:\r\n {2}- command: yarn\r\n/,
  );
  assert.deepEqual(scratch.fired({ command: "yarn" }), ["Use bun"]);
  await assert.rejects(change({ scope: "global" }), /reminder or a guard of its project/);
});

Deno.test("whatever a lesson says, its file reads back the same", async () => {
  const text = fc.array(
    fc.constantFrom(
      "a",
      "7",
      " ",
      ": ",
      " #",
      "- ",
      "---",
      "\n",
      "\t",
      '"',
      "'",
      "\\",
      "*",
      "[",
      "{",
      "}",
      "|",
      ">",
      "&",
      "é",
      ", ",
      "null",
    ),
    { minLength: 1 },
  ).map((pieces) => pieces.join("")).filter((each) => each.trim() !== "");

  await fc.assert(
    fc.property(text, text, text, (body, why, error) => {
      const triggers = { errors: [error], signatures: [{ key: "make", errorClass: error }] };
      const draft = draftLesson({ text: body, why, triggers, project: "/project" });
      const lesson = lessonOf(draft, { id: "00000001e5", lineage: "", created: 0 });
      const examples = [{ probe: { error: error.trim() }, fires: true }];

      const read = parseLessonFile(
        { file: FILE, text: fileText({ lesson, examples }) },
        "/project",
      );

      assert.deepEqual([read.id, read.draft, read.examples[0]!.probe], [
        lesson.id,
        draft,
        examples[0]!.probe,
      ]);
    }),
    seeded(500),
  );
});

Deno.test("namesake files of unrelated projects are different lessons, and of a clone the same", async () => {
  using scratch = scratchWorkspace();
  const [other, clone] = [scratch.repository("other"), scratch.repository("clone")];
  const idAfter = async (place: Scratch, text: string): Promise<string> => {
    await load(place, `---\ncommand: npm test\n---\n${text}`);
    return sharedLessonsAt(place.store, place.here.root)[0]!.id;
  };

  const first = await idAfter(scratch, "Use pnpm");
  suspend(scratch.store, first, 1);
  const second = await idAfter(other, "Use bun");

  assert(!isSuspended(scratch.store, second));
  assert.equal(await idAfter(clone, "Use pnpm"), first);
  assert.equal(await idAfter(other, "Use pnpm"), second);
  assert.equal(await idAfter(scratch, "Use yarn"), first);
});

Deno.test("a trigger of several lines with a quote in it is shared unchanged", async () => {
  using scratch = scratchWorkspace();
  const errors = ['"make" says:\n- \tno: rule'];

  const shared = await share(scratch, scratch.add("Use just", { triggers: { errors } }));

  assert.deepEqual(shared.triggers.errors, errors);
});
