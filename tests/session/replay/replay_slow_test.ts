import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { replay, type ReplayOptions } from "../../../lib/session/replay/replay.ts";
import { readSettings } from "../../../lib/store/settings/settings.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { NO_SCRIPT, npmThenPnpm } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";

const history = (box: Sandbox) => join(box.root, "history");

async function figures(box: Sandbox, options?: Partial<ReplayOptions>) {
  const { failures, failuresWithLesson, interrupted } = await replay(history(box), {
    learn: "confirmed",
    guards: false,
    lessons: [],
    checkouts: [],
    settingsOf: () => readSettings(box.state),
    ...options,
  });
  return { failures, failuresWithLesson, interrupted };
}

Deno.test("a replay learns only from earlier sessions, whatever order the files are in", async () => {
  await using box = await sandbox();
  const cwd = box.project;
  transcript({ cwd, start: "2026-01-09" }).bash("npm test").write(history(box));
  for (const day of [4, 3, 2, 1]) {
    npmThenPnpm({ cwd, start: `2026-01-0${day}` }).write(history(box));
  }

  assert.deepEqual(await figures(box), { failures: 4, failuresWithLesson: 2, interrupted: 1 });
  assert.deepEqual(await figures(box, { guards: true }), {
    failures: 4,
    failuresWithLesson: 2,
    interrupted: 1,
  });
  assert.equal((await figures(box, { learn: "all" })).failuresWithLesson, 3);
  assert.deepEqual(await figures(box, { learn: "none" }), {
    failures: 4,
    failuresWithLesson: 0,
    interrupted: 0,
  });
});

Deno.test("a session gains nothing from what one that started earlier does later", async () => {
  await using box = await sandbox();
  const slow = transcript({ cwd: box.project, start: "2026-01-01" });
  for (let n = 0; n < 30; n++) slow.bash("sleep 1");
  slow.fails("npm test", NO_SCRIPT).bash("pnpm test").write(history(box));
  transcript({ cwd: box.project, start: "2026-01-01T00:00:10Z" }).fails("npm test", NO_SCRIPT)
    .write(history(box));

  assert.equal((await figures(box, { learn: "all" })).failuresWithLesson, 0);
});

Deno.test("the command prints its figures and changes nothing", async () => {
  await using box = await sandbox();
  for (const day of [1, 2, 3]) {
    npmThenPnpm({ cwd: box.project, start: `2026-01-0${day}` }).write(history(box));
  }

  const { code, stdout } = await box.compound("replay", "--transcripts", history(box));

  assert.equal(code, 0);
  assert.match(stdout, /lesson waiting: 1 of 3\n.*interrupted: 0 of 3\n/);
  assert(!existsSync(box.host));
});
