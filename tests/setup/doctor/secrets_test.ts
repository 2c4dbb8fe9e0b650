import assert from "node:assert/strict";
import { join } from "node:path";
import { findHome } from "../../../lib/base/home.ts";
import { saveLesson } from "../../../lib/learn/lessons/catalog.ts";
import type { Lesson } from "../../../lib/learn/lessons/lesson.ts";
import { checkSecrets } from "../../../lib/setup/doctor/secrets.ts";
import { openStore } from "../../../lib/store/open.ts";
import { sandbox } from "../../support/sandbox.ts";

Deno.test("a file is named for as long as it has the secret that the store has masked", async () => {
  await using box = await sandbox();
  const home = findHome(box.host);
  const file = join(box.project, "CLAUDE.md");
  const lesson: Lesson = {
    id: "5cf49ed888",
    lineage: "5cf49ed888",
    created: 0,
    tier: "note",
    scope: "project",
    project: box.project,
    text: "Ask @ops first. The password for staging is [secret]",
    why: null,
    triggers: {},
    file,
  };
  {
    using store = openStore(home.state);
    saveLesson(store, lesson);
  }
  const found = (ending: string): string => {
    Deno.writeTextFileSync(file, `- Ask \`@ops\` first. The password for staging ${ending}\n`);
    return checkSecrets({ home }).map(({ status, message }) => `${status} ${message}`).join();
  };

  const warning = `WARN Lesson 5cf49ed888 in ${file} still has what looks like a secret`;
  assert.equal(found("is Walnut77grove"), warning);
  assert.equal(found("is walnutgrove"), warning);
  assert.match(found("is [secret]"), /^PASS/);
  assert.match(found("is in the vault"), /^PASS/);
  Deno.removeSync(file);
  assert.equal(checkSecrets({ home })[0]!.status, "PASS");
});
