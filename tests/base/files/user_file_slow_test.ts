import assert from "node:assert/strict";
import { join } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import { backupFolder, backupsIn } from "../../../lib/base/files/backups.ts";
import { entryAt, namesIn } from "../../../lib/base/files/entries.ts";
import { readUserFile, updateUserFile } from "../../../lib/base/files/user_file.ts";
import { scratchFolder } from "./scratch_folder.ts";

function modeOf(path: string): number {
  return Deno.statSync(path).mode! & 0o777;
}

function notes(root: string): { path: string; backups: string; saved: () => string[] } {
  const path = join(root, "project", "CLAUDE.md");
  const backups = join(root, "backups");
  Deno.mkdirSync(join(root, "project"));
  return { path, backups, saved: () => backupsIn(backupFolder(backups, path)) };
}

Deno.test("a change sees the exact text and keeps the mode, and nothing is left beside the file", () => {
  using root = scratchFolder();
  const { path, backups } = notes(root.path);
  Deno.writeTextFileSync(path, "\ufeffone\r\n");
  Deno.chmodSync(path, 0o666);

  assert.equal(updateUserFile(path, (text) => `${text}two\r\n`, { backups }), true);

  assert.equal(readUserFile(path), "\ufeffone\r\ntwo\r\n");
  assert.equal(modeOf(path), 0o666);
  assert.deepEqual(namesIn(join(root.path, "project")), ["CLAUDE.md"]);
});

Deno.test("a change that changes nothing writes nothing", () => {
  using root = scratchFolder();
  const { path, backups } = notes(root.path);
  Deno.writeTextFileSync(path, "one");

  assert.equal(updateUserFile(path, (text) => text, { backups }), false);
  assert.equal(entryAt(backups), undefined);
});

Deno.test("a file is made and deleted behind a link to nothing, and the link stays", () => {
  using root = scratchFolder();
  const { path, backups } = notes(root.path);
  Deno.symlinkSync("../dotfiles/claude/notes.md", path);
  const target = join(root.path, "dotfiles", "claude", "notes.md");

  updateUserFile(path, (text) => text ?? "new", { backups });
  assert.equal(readUserFile(target), "new");
  updateUserFile(path, () => undefined, { backups });

  assert.equal(entryAt(target), undefined);
  assert.equal(Deno.readLinkSync(path), "../dotfiles/claude/notes.md");
});

Deno.test("the newest ten versions are kept, for the owner alone", () => {
  using root = scratchFolder();
  const { path, backups, saved } = notes(root.path);
  for (let n = 0; n <= 12; n++) updateUserFile(path, () => String(n), { backups });

  assert.equal(saved().map(readUserFile).join(" "), "2 3 4 5 6 7 8 9 10 11");
  assert.deepEqual([modeOf(backups), modeOf(saved()[0]!)], [0o700, 0o600]);
});

Deno.test("a version that is already the newest backup is not saved again", () => {
  using root = scratchFolder();
  const { path, backups, saved } = notes(root.path);
  for (const text of ["first", "second"]) {
    Deno.writeTextFileSync(path, "same");
    updateUserFile(path, () => text, { backups });
  }
  assert.deepEqual(saved().map(readUserFile), ["same"]);
});

Deno.test("what another program writes meanwhile is kept", () => {
  using root = scratchFolder();
  const { path, backups } = notes(root.path);
  Deno.writeTextFileSync(path, "start");

  updateUserFile(path, (text) => {
    if (text === "start") Deno.writeTextFileSync(path, "start theirs");
    return `${text} ours`;
  }, { backups });

  assert.equal(readUserFile(path), "start theirs ours");
});

Deno.test("eight processes that change one file at once lose nothing", async () => {
  using root = scratchFolder();
  const { path, backups } = notes(root.path);
  const module = JSON.stringify(import.meta.resolve("../../../lib/base/files/user_file.ts"));
  const script = `import { updateUserFile } from ${module};
    const [path, backups] = Deno.args;
    for (let n = 0; n < 10; n++) updateUserFile(path, (text) => (text ?? "") + "x", { backups });`;
  const command = new Deno.Command(Deno.execPath(), { args: ["eval", script, path, backups] });

  await Promise.all(Array.from({ length: 8 }, () => command.output()));

  assert.equal(readUserFile(path), "x".repeat(80));
});

const REFUSED: Record<string, [make: (path: string) => void, message: RegExp]> = {
  "Latin-1 text": [(path) => Deno.writeFileSync(path, Uint8Array.of(99, 0xe9)), /not valid UTF-8/],
  "a read-only file": [(path) => Deno.writeTextFileSync(path, "x", { mode: 0o444 }), /read-only/],
  "a folder": [(path) => Deno.mkdirSync(path), /not a regular file/],
  "a link to itself": [(path) => Deno.symlinkSync(path, path), /Cannot read/],
};

for (const [name, [make, message]] of Object.entries(REFUSED)) {
  Deno.test(`${name} is refused and left as it is`, () => {
    using root = scratchFolder();
    const { path, backups } = notes(root.path);
    make(path);
    const { ino, size } = entryAt(path)!;

    assert.throws(
      () => updateUserFile(path, () => "replaced", { backups }),
      (error) => error instanceof UserError && message.test(error.message),
    );
    assert.deepEqual([entryAt(path)?.ino, entryAt(path)?.size], [ino, size]);
  });
}
