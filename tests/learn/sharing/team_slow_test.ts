import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { bash, runHost, say } from "../../support/host/mod.ts";
import { installed } from "../../support/installed.ts";
import { payloads } from "../../support/payloads.ts";
import { sandbox } from "../../support/sandbox.ts";

const TEXT = "The greeting comes from scripts/greet";

Deno.test("a lesson shared in one clone fires in another, until its file is deleted there", async () => {
  await using author = await sandbox();
  const { id } = await author.json<{ id: string }>(
    "lesson",
    "add",
    TEXT,
    "--command",
    "echo hello",
  );
  await author.json("lesson", "share", id, "--name", "greeting");
  await author.git("add", ".claude");
  await author.git("commit", "--message=Share a lesson");
  await using teammate = await installed();
  await Deno.remove(teammate.project, { recursive: true });
  await author.git("clone", author.project, teammate.project);
  const file = join(teammate.project, ".claude/lessons/greeting.md");

  const run = await runHost(teammate, [bash("echo hello"), say("Done.")]);

  assert(!run.request(0).contains(TEXT));
  assert(run.request(1).contains(TEXT));
  const shown = await teammate.json<{ deliveries: unknown[] }>("lesson", "show", id);
  assert.equal(shown.deliveries.length, 1);

  await Deno.remove(file);
  const later = payloads(teammate);
  assert.doesNotMatch((await teammate.fire(later.sessionStart())).stdout, /greeting|Context/);
  assert.equal((await teammate.fire(later.afterBash("echo hello"))).stdout, "");

  await Deno.writeTextFile(file, "No frontmatter");
  const { systemMessage, context } = await teammate.fire(payloads(teammate).sessionStart());
  assert.match(systemMessage ?? "", /skipped \.claude\/lessons\/greeting\.md:1/);
  assert.equal(context, undefined);
});

Deno.test("lesson test needs no store and exits 1 on a problem, which sync only reports", async () => {
  await using box = await sandbox();
  const folder = join(box.project, ".claude/lessons");
  await Deno.mkdir(folder, { recursive: true });
  const lesson = "---\ncommand: make\nmust-fire: make all\n---\nUse ninja\n";
  await Deno.writeTextFile(join(folder, "ninja.md"), lesson);

  const passed = await box.compoundWith({ cwd: folder }, "lesson", "test");
  assert.deepEqual([passed.code, passed.stdout], [0, "1 lesson, 1 example: all pass\n"]);

  await Deno.writeTextFile(join(folder, "dead.txt"), lesson);
  const failed = await box.compound("lesson", "test", "--json");
  assert.equal(failed.code, 1);
  assert.equal(JSON.parse(failed.stdout).problems[0].file, ".claude/lessons/dead.txt");
  assert(!existsSync(box.host));

  const synced = await box.compound("sync");
  assert.equal(synced.code, 0);
  assert.match(synced.stdout, /Loaded 1 lesson/);
  assert.match(synced.stderr, /dead\.txt/);
});
