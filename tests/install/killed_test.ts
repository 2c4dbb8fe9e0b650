import assert from "node:assert/strict";
import { join } from "node:path";
import { findHome } from "../../lib/home.ts";
import { planUninstall, uninstall } from "../../lib/install/uninstall.ts";
import { inCheckout } from "../support/checkout.ts";
import { sandbox } from "../support/sandbox.ts";
import { deno, prebuilt, put, settingsOf, snapshot } from "./support.ts";

const SETTINGS = '{ "permissions": { "deny": ["Read(.env)"] } }';

Deno.test("an install that is killed at any point can be finished, or taken back without a trace", async () => {
  await using box = await sandbox();
  const cli = await prebuilt(box);
  put(settingsOf(box), SETTINGS);
  put(join(box.host, "CLAUDE.md"), "Be brief.\n");
  const before = snapshot(box.home);

  async function assertTakenBack(point: number): Promise<void> {
    const plan = planUninstall({ home: findHome(box.host), binDirectories: [], purge: true });
    assert.deepEqual(await uninstall(plan), { leftovers: [], foreign: [] });
    assert.deepEqual(snapshot(box.home), before, `killed at point ${point}`);
  }
  async function isKilledAt(point: number): Promise<boolean> {
    const args = ["run", "-A", "--preload", inCheckout("tests/install/kill_switch.ts"), cli];
    const env = { KILL_AT: `${point}` };
    const { code, stderr } = await box.run(Deno.execPath(), [...args, "install"], { env });
    assert.ok(code === 0 || code === 137, stderr);
    return code !== 0;
  }

  await deno(box, "run", "-A", cli, "install");
  const wired = Deno.readTextFileSync(settingsOf(box));
  await assertTakenBack(0);

  let point = 1;
  for (; await isKilledAt(point); point++) {
    assert.ok([SETTINGS, wired].includes(Deno.readTextFileSync(settingsOf(box))));
    await assertTakenBack(point);

    await isKilledAt(point);
    await deno(box, "run", "-A", cli, "install");
    assert.equal(Deno.readTextFileSync(settingsOf(box)), wired);
    await assertTakenBack(point);
  }
  assert.ok(point > 20, `only ${point} points`);
});
