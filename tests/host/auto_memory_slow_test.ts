import assert from "node:assert/strict";
import { join } from "node:path";
import { launchDirectory } from "../../lib/host/folders.ts";
import { put, settingsOf } from "../setup/install/support.ts";
import { runHost } from "../support/host/mod.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";

function addNote(box: Sandbox, text: string, cwd = box.project) {
  return box.compoundWith({ cwd }, "lesson", "add", text, "--tier", "note", "--scope", "memory");
}

/** Keeps a memory note after one session in `cwd`, and sees that the next one gets it. */
async function expectArrival(box: Sandbox, text: string, cwd = box.project): Promise<void> {
  await runHost(box, [], { cwd });
  const { code, stderr } = await addNote(box, text, cwd);
  assert.equal(code, 0, stderr);
  assert((await runHost(box, [], { cwd })).request(0).contains(text), text);
}

Deno.test("a memory note reaches the model wherever autoMemoryDirectory puts the folder", async () => {
  await using box = await sandbox();
  const name = (file: string, autoMemoryDirectory: string): void =>
    put(file, JSON.stringify({ autoMemoryDirectory }));

  name(settingsOf(box), "relative/is/ignored");
  await expectArrival(box, "Amounts are in cents");
  name(settingsOf(box), "~/my notes/");
  await expectArrival(box, "Deploys wait for Thursday");
  name(join(box.project, ".claude/settings.json"), join(box.root, "team"));
  await expectArrival(box, "The client is generated");
  name(join(box.project, ".claude/settings.local.json"), join(box.root, "local"));
  await expectArrival(box, "Staging has no mail server", await box.worktree("other"));
});

Deno.test("a project whose path the host cuts and hashes gets its memory note", async () => {
  await using box = await sandbox();
  const project = await box.repository(`café 🙂/${"deep.".repeat(30)}/${"x".repeat(90)}`);

  await expectArrival(box, "Amounts are in cents", project);

  const [folder] = Deno.readDirSync(join(box.host, "projects"));
  const transcript = join(box.host, "projects", folder!.name, "session.jsonl");
  assert.equal(launchDirectory(transcript, `${project}/web`), project);
});

Deno.test("a memory note that the host would not load is refused", async () => {
  await using box = await sandbox();
  put(join(box.home, "notes/MEMORY.md"), "- A fact\n".repeat(200));

  put(settingsOf(box), '{"autoMemoryDirectory": "~/notes"}');
  assert.match((await addNote(box, "One more")).stderr, /only the first 200 lines/);
  put(settingsOf(box), '{"autoMemoryEnabled": false}');
  assert.match((await addNote(box, "One more")).stderr, /Auto-memory is off/);
});
