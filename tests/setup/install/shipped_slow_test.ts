/** The skills and agents that an install places, and whose they are afterwards. */

import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { namesIn } from "../../../lib/base/files/entries.ts";
import { findHome } from "../../../lib/base/home.ts";
import { removeAll, takeSteps } from "../../../lib/setup/install/carry_out.ts";
import { PACKAGE } from "../../../lib/setup/install/registry.ts";
import { packShipped, unpackShipped } from "../../../lib/setup/install/shipped.ts";
import { planShipped, removeShipped } from "../../../lib/setup/install/shipped_items.ts";
import { changesOf } from "../../../lib/setup/install/step.ts";
import { inCheckout } from "../../support/checkout.ts";
import { registry } from "../../support/registry.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { install, launch, launcherOf, put, snapshot } from "./support.ts";

const CHECKOUT = pathToFileURL(join(inCheckout(""), "/"));
const FIRST = {
  "skills/tidy/SKILL.md": "Tidy, first",
  "skills/tidy/references/old.md": "Old",
  "agents/helper.md": "Help, first",
};
const SECOND = { "skills/tidy/SKILL.md": "Tidy, second", "skills/tidy/references/new.md": "New" };

function filesIn({ host }: Sandbox): Record<string, string> {
  const paths = globSync("{skills,agents}/**/*.*", { cwd: host });
  return Object.fromEntries(paths.map((path) => [path, Deno.readTextFileSync(join(host, path))]));
}

/** Places `files` as an install would, and returns what was left alone. */
async function place(box: Sandbox, files: Record<string, string>): Promise<string[]> {
  Deno.mkdirSync(box.app, { recursive: true });
  const { steps, left } = planShipped(findHome(box.host), files);
  await takeSteps(findHome(box.host), steps);
  return left;
}

Deno.test("a release has every file of the skills and agents but their suites, from any source", async () => {
  await using jsr = registry();
  jsr.publish("1.0.0");
  const published = new URL(`${PACKAGE}/1.0.0/`, jsr.url);
  const packed = await packShipped(CHECKOUT);

  const all = globSync("{skills,agents,extras}/**/*.*", { cwd: CHECKOUT });
  assert.deepEqual(Object.keys(JSON.parse(packed)), all.filter((f) => !/\/evals\//.test(f)).sort());
  assert.equal(await packShipped(published), packed);

  jsr.files.set(`${published.pathname}skills/compound/SKILL.md`, "Cut sh");
  await assert.rejects(packShipped(published), /SKILL\.md fails its checksum/);
});

Deno.test("an update replaces our files, and removes those that it no longer ships", async () => {
  await using box = await sandbox();
  await place(box, FIRST);
  put(join(box.host, "skills/tidy/notes.txt"), "Mine");

  assert.deepEqual(await place(box, SECOND), []);

  assert.deepEqual(filesIn(box), { ...SECOND, "skills/tidy/notes.txt": "Mine" });
  assert.deepEqual(changesOf(planShipped(findHome(box.host), SECOND).steps), []);
});

Deno.test("a failed update puts the earlier files back, and they are still ours", async () => {
  await using box = await sandbox();
  const home = findHome(box.host);
  await place(box, FIRST);
  const failing = { apply: () => Promise.reject(new Error("Disk full")) };

  await assert.rejects(takeSteps(home, [...planShipped(home, SECOND).steps, failing]), /Disk full/);

  assert.deepEqual(filesIn(box), FIRST);
  await removeAll(removeShipped(home).steps);
  assert.deepEqual(namesIn(join(box.host, "skills")), []);
});

const TAKEN_OVER: Record<string, (skill: string, box: Sandbox) => unknown> = {
  "the person's own": (skill) => put(join(skill, "SKILL.md"), "Mine"),
  "their own copy of ours": (skill) => put(join(skill, "SKILL.md"), FIRST["skills/tidy/SKILL.md"]),
  "a link to nothing": (skill) => Deno.symlinkSync("gone", skill),
  async "edited in one file"(skill, box): Promise<void> {
    await place(box, FIRST);
    put(join(skill, "references/old.md"), "Mine");
  },
  async "extended by a file"(skill, box): Promise<void> {
    await place(box, FIRST);
    put(join(skill, "references/new.md"), "Mine");
    put(join(skill, "SKILL.md"), "See references/new.md");
  },
  async "moved away and linked"(skill, box): Promise<void> {
    await place(box, FIRST);
    Deno.renameSync(skill, `${skill}-kept`);
    Deno.symlinkSync(`${skill}-kept`, skill);
  },
};

for (const [name, arrange] of Object.entries(TAKEN_OVER)) {
  Deno.test(`an update and an uninstall leave a skill that is ${name}`, async () => {
    await using box = await sandbox();
    const skills = join(box.host, "skills");
    Deno.mkdirSync(skills, { recursive: true });
    await arrange(join(skills, "tidy"), box);
    const before = snapshot(skills);

    assert.deepEqual(await place(box, SECOND), [join(skills, "tidy")]);
    await removeAll(removeShipped(findHome(box.host)).steps);

    assert.deepEqual(snapshot(skills), before);
  });
}

Deno.test("an edit that is saved after the change was shown is kept", async () => {
  await using box = await sandbox();
  await place(box, FIRST);
  const { steps } = planShipped(findHome(box.host), SECOND);
  put(join(box.host, "skills/tidy/SKILL.md"), "Mine");

  await takeSteps(findHome(box.host), steps);

  assert.equal(filesIn(box)["skills/tidy/SKILL.md"], "Mine");
});

Deno.test("extras are remembered, a retired skill stays away, and an uninstall takes only ours", async () => {
  await using box = await sandbox();
  const packed = await packShipped(CHECKOUT);
  const mine = { "agents/reviewer.md": "Mine", "skills/tag-release/SKILL.md": "Forged" };
  for (const [path, text] of Object.entries(mine)) put(join(box.host, path), text);

  await install(box, "--extras");
  await launch(box, "skill", "retire", "finish-task", "--why", "Not for me");
  const again = await box.run(launcherOf(box), ["install"]);

  const { "skills/finish-task/SKILL.md": _, ...kept } = unpackShipped(packed, { extras: true });
  assert.deepEqual(filesIn(box), { ...kept, ...mine });
  assert.match(again.stdout, /^Already installed/);
  assert.match(again.stderr, /reviewer\.md is your own/);

  await launch(box, "install", "--no-extras");
  assert.deepEqual(filesIn(box), { ...unpackShipped(packed), ...mine });

  // With `app/` goes the manifest, and every release that could tell what was shipped.
  Deno.removeSync(box.app, { recursive: true });
  put(join(box.host, "agents/forge-builder.md"), "Edited");
  assert.match((await box.compound("uninstall")).stderr, /left alone: .*forge-builder\.md/);
  assert.deepEqual(filesIn(box), { ...mine, "agents/forge-builder.md": "Edited" });
});
