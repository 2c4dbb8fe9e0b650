import assert from "node:assert/strict";
import { join } from "node:path";
import { findHome } from "../../../lib/base/home.ts";
import { planUninstall, uninstall } from "../../../lib/setup/install/uninstall.ts";
import { prebuilt } from "../../support/built_release.ts";
import { inCheckout } from "../../support/checkout.ts";
import { outputOf } from "../../support/process.ts";
import { sandbox } from "../../support/sandbox.ts";
import { installUntried, put, settingsOf, snapshot } from "./support.ts";

const SETTINGS = '{ "permissions": { "deny": ["Read(.env)"] } }';

/** One point for each kind of write, in the order of an install. */
const KILLED_BEFORE = {
  "the first manifest": /manifest\.json$/,
  "a folder outside ours": /\.local.bin$/,
  "a release's checksums": /SHA256SUMS$/,
  "one of its bundles": /cli\.js$/,
  "its Deno": /\bdeno$/,
  "the launcher": /bin.compound$/,
  "the rest of a skill": /skill-forge.SKILL\.md\n[^]*\.md$/,
  "the settings": /\.claude.settings\.json$/,
  "the habits": /\.claude.CLAUDE\.md$/,
  "the last manifest": /\.claude.CLAUDE\.md\n[^]*manifest\.json$/,
};

Deno.test("a killed install can be finished, or taken back without a trace", async (t) => {
  await using box = await sandbox();
  put(settingsOf(box), SETTINGS);
  put(join(box.host, "CLAUDE.md"), "Be brief.\n");
  const before = snapshot(box.home);
  const settings = () => Deno.readTextFileSync(settingsOf(box));
  const killable = [
    "--preload",
    inCheckout("tests/setup/install/kill_switch.ts"),
    await prebuilt(),
  ];
  const asKilled = join(box.root, "as-killed");

  async function assertTakenBack(): Promise<void> {
    const plan = planUninstall({ home: findHome(box.host), binDirectories: [], purge: true });
    assert.deepEqual(await uninstall(plan), { leftovers: [], foreign: [] });
    assert.deepEqual(snapshot(box.home), before);
  }

  await installUntried(box);
  const wired = settings();
  await assertTakenBack();

  for (const [write, { source }] of Object.entries(KILLED_BEFORE)) {
    await t.step(`before ${write}`, async () => {
      const env = { KILL_BEFORE: source };
      const killed = await box.run(Deno.execPath(), ["run", "-A", ...killable, "install"], { env });
      assert.equal(killed.code, 137, killed.stderr);
      assert.ok([SETTINGS, wired].includes(settings()));
      outputOf(await box.run("cp", ["-pR", box.home, asKilled]), "cp");
      await assertTakenBack();

      Deno.removeSync(box.home, { recursive: true });
      Deno.renameSync(asKilled, box.home);
      await installUntried(box);
      assert.equal(settings(), wired);
      await assertTakenBack();
    });
  }
});
