import assert from "node:assert/strict";
import { join } from "node:path";
import { sandbox } from "../../support/sandbox.ts";
import { transcript } from "../../support/transcripts.ts";

interface Shown {
  id: string;
  text: string;
  tier: string;
  triggers: Record<string, unknown[]>;
}

Deno.test("add, edit and move show a stated guard its figures, and keep it", async () => {
  await using box = await sandbox();
  transcript({ cwd: box.project }).bash("npm test", "ok").write(join(box.host, "projects"));
  const reminder = async (text: string) =>
    (await box.json<Shown>("lesson", "add", text, "--command", "npm test")).id;
  const [edited, moved] = [await reminder("Use pnpm"), await reminder("Not npm")];

  for (
    const args of [["add", "Never npm", "--command", "npm"], ["edit", edited], [
      "move",
      moved.slice(0, 4),
    ]]
  ) {
    const { code, stdout } = await box.compound("lesson", ...args, "--tier", "guard");
    assert.equal(code, 0);
    assert.match(stdout, /a guard[^]*1 occasion, 1 broken/);
  }
  const { stdout } = await box.compound("lesson", "why", "--command", "cd web && npm test");
  assert.match(stdout, /Use pnpm[^]*Stops the call once/);
});

Deno.test("edit takes flags or an editor, and a failed editor changes nothing", async () => {
  await using box = await sandbox();
  const { id } = await box.json<Shown>("lesson", "add", "Use yarn", "--keyword", "install");
  const editor = join(box.root, "my editor");
  Deno.writeTextFileSync(editor, '#!/bin/sh\nold=$(cat "$2"); echo "$old $1" > "$2"\n', {
    mode: 0o755,
  });
  const editWith = async (EDITOR?: string): Promise<number> =>
    (await box.compoundWith({ env: { EDITOR } }, "lesson", "edit", id)).code;

  assert.deepEqual([await editWith(`'${editor}' v4`), await editWith("false"), await editWith()], [
    0,
    2,
    2,
  ]);
  const edited = await box.json<Shown>(
    "lesson",
    "edit",
    id,
    "--drop",
    "keywords",
    "--path",
    "*.lock",
  );

  assert.equal(edited.text, "Use yarn v4");
  assert.deepEqual([edited.triggers.keywords, edited.triggers.paths], [[], ["*.lock"]]);
});

Deno.test("a mined lesson that was kept with its error alone gets its command as a guard", async () => {
  await using box = await sandbox();
  const session = () => transcript({ cwd: box.project });
  const recovered = () =>
    session().fails("python app.py", "bash: python: command not found", 127).bash(
      "python3 app.py",
      "ok",
    );
  for (const each of [recovered(), recovered(), session().bash("python other.py", "ok")]) {
    each.write(join(box.host, "projects"));
  }
  await box.compound("learn", "--accept");
  const { lessons: [kept] } = await box.json<{ lessons: Shown[] }>("lesson", "list");
  assert.deepEqual(kept!.triggers.commands, []);

  assert.equal((await box.compound("lesson", "move", kept!.id, "--tier", "guard")).code, 2);
  const guard = await box.json<Shown>("lesson", "move", kept!.id, "--tier", "guard", "--force");

  assert.deepEqual([guard.tier, guard.triggers.commands], ["guard", ["python"]]);
});

Deno.test("edit gives the warnings and refusals that add does", async () => {
  await using box = await sandbox();
  const { id } = await box.json<Shown>("lesson", "add", "Use tree");
  const edit = (...flags: string[]) => box.compound("lesson", "edit", id, ...flags);

  assert.match((await edit("--tier", "guard", "--command", "ls")).stderr, /only gets a reminder/);
  assert.match((await edit("--command", "make", "--fix", "make")).stderr, /trigger and the fix/);
});
