/** The way from version 0.2, as it was released, to this one and back. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../../lib/base/version.ts";
import { eventually, paint, statusInput, wiredCommand } from "../../session/statusline/support.ts";
import { inCheckout } from "../../support/checkout.ts";
import { fireHooks } from "../../support/fire.ts";
import { payloads } from "../../support/payloads.ts";
import { outputOf, run } from "../../support/process.ts";
import { sandbox } from "../../support/sandbox.ts";
import { deno, install, launch, put, settingsOf, snapshot } from "./support.ts";

const RELEASED = "837827c";
const git = (...args: string[]) =>
  run("git", ["-C", inCheckout(""), ...args], { env: Deno.env.toObject() });

Deno.test("an install of 0.2 is updated, rolled back and uninstalled byte for byte", {
  // A shallow clone or an archive has no such commit.
  ignore: (await git("cat-file", "-e", RELEASED)).code !== 0,
}, async (t) => {
  await using box = await sandbox({ name: "A B" });
  const old = join(box.root, "old");
  Deno.mkdirSync(old);
  outputOf(await git("archive", `--output=${old}.tar`, RELEASED), "git archive");
  outputOf(await box.run("tar", ["-xf", `${old}.tar`, "-C", old]), "tar");
  const own = {
    statusLine: { type: "command", command: "echo 'mine'" },
    permissions: { deny: ["Read(.env)"] },
  };
  put(settingsOf(box), JSON.stringify(own, null, "\t").replaceAll("\n", "\r\n"));
  const before = snapshot(box.home);
  const settings = () => Deno.readTextFileSync(settingsOf(box));

  const guards: string[] = [];
  async function addGuard(command: string): Promise<void> {
    await launch(
      box,
      "lesson",
      "add",
      `Avoid ${command}`,
      "--tier",
      "guard",
      "--command",
      command,
      "--scope",
      "global",
    );
    guards.push(command);
  }
  async function assertWorking(version: string): Promise<void> {
    assert.equal((await launch(box, "--version")).trim(), version);
    for (const command of guards) {
      assert.equal(
        (await fireHooks(box, payloads(box).beforeBash(command))).decision,
        "deny",
        command,
      );
    }
    const stdin = statusInput(box.project, crypto.randomUUID());
    await eventually(
      () => "the person's line",
      async () => (await paint(box, wiredCommand(box), { stdin })).stdout === "mine\n",
    );
    assert.doesNotMatch(await launch(box, "doctor"), /FAIL/);
  }

  await deno(box, "run", "-A", "-q", join(old, "install.ts"));
  await launch(box, "config", "set", "gates.doc", "block");
  await addGuard("npm test");
  assert(settings().includes(box.home));
  let updated = "";

  await t.step("the update leaves no path, and no event that an older host lacks", async () => {
    await install(box);
    updated = settings();
    assert(!updated.includes(box.root) && !updated.includes("UserPromptExpansion"), updated);
    await addGuard("make lint");
    await assertWorking(VERSION);
  });

  await t.step("a lesson from during a rollback is in force after the next update", async () => {
    await launch(box, "rollback");
    assert(!existsSync(join(box.app, "hook.sh")));
    await addGuard("just ship");
    await assertWorking("0.2.0");
    await launch(box, "rollback");
    assert.deepEqual(JSON.parse(settings()).statusLine, JSON.parse(updated).statusLine);
    await assertWorking(VERSION);
  });

  await t.step(
    "0.2 applies no rule without its condition, from the store, a file or an export",
    async () => {
      const decisionOn = async (command: string) => {
        const session = payloads(box);
        await fireHooks(box, session.sessionStart());
        const { decision, context } = await fireHooks(box, session.beforeBash(command));
        return decision ?? context ?? (await fireHooks(box, session.afterBash(command))).context;
      };
      await launch(
        box,
        "lesson",
        "add",
        "Not on main",
        "--tier",
        "guard",
        "--command",
        "git push",
        "--branch",
        "main",
        "--scope",
        "global",
      );
      const file = "---\ntier: guard\ncommands: git tag v1\nbranch: main\n---\nNot on main\n";
      put(join(box.project, ".claude/lessons/tags.md"), file);
      const exported = join(box.root, "export.jsonl");
      await launch(box, "export", exported);
      const decisions = async () => [await decisionOn("git push"), await decisionOn("git tag v1")];
      assert.deepEqual(await decisions(), ["deny", "deny"]);

      await launch(box, "rollback");
      assert.deepEqual(await decisions(), [undefined, undefined]);
      await assert.rejects(launch(box, "import", exported), /A guard needs a trigger/);
      await launch(box, "rollback");
      assert.deepEqual(await decisions(), ["deny", "deny"]);
      Deno.removeSync(join(box.project, ".claude"), { recursive: true });
    },
  );

  await t.step("either version's uninstall gives every file back", async () => {
    await launch(box, "rollback");
    await launch(box, "uninstall", "--purge", "--yes");
    assert.deepEqual(snapshot(box.home), before);

    await deno(box, "run", "-A", "-q", join(old, "install.ts"));
    await install(box);
    await launch(box, "uninstall", "--purge", "--yes");
    assert.deepEqual(snapshot(box.home), before);
  });
});
