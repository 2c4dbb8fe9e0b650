/** The status line through installs, and the way back to a version that has none. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { namesIn } from "../../../lib/base/files/entries.ts";
import { removeValue } from "../../../lib/base/files/json_text.ts";
import { findHome } from "../../../lib/base/home.ts";
import { takeSteps } from "../../../lib/setup/install/carry_out.ts";
import { planDowngrade, prepareDowngrade } from "../../../lib/setup/install/downgrade.ts";
import { readManifest } from "../../../lib/setup/install/manifest.ts";
import { SHIPPED } from "../../../lib/setup/install/shipped.ts";
import { paint, statusInput, wiredCommand } from "../../session/statusline/support.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { installUntried, launch, launcherOf, put, settingsOf } from "./support.ts";

const OWN = String.raw`{
	"statusLine": {"type":"command", "command":"echo caf\u00e9 'it'\\''s'", "padding": 1}
}`;

const textOf = (box: Sandbox) => Deno.readTextFileSync(settingsOf(box));
const lineOf = (box: Sandbox) => JSON.parse(textOf(box)).statusLine;

Deno.test("the person's status line is wrapped, follows the interval, and comes back byte for byte", async () => {
  await using box = await sandbox();
  put(settingsOf(box), OWN);
  await installUntried(box);

  const stdin = statusInput(box.project, "one");
  assert.equal((await paint(box, wiredCommand(box), { stdin })).stdout, "café it's\n");
  assert.deepEqual([lineOf(box).padding, lineOf(box).refreshInterval], [1, 1]);
  await launch(box, "config", "set", "statusline.refresh", "5");
  assert.equal(lineOf(box).refreshInterval, 5);

  await launch(box, "install", "--no-statusline");
  await launch(box, "config", "unset", "statusline.refresh");
  assert.deepEqual(lineOf(box), JSON.parse(OWN).statusLine);
  await launch(box, "uninstall");
  assert.equal(textOf(box), OWN);
});

Deno.test("a status line that the person deleted stays deleted, until they ask for it", async () => {
  await using box = await sandbox();
  put(settingsOf(box), OWN);
  await installUntried(box);
  const deleted = removeValue(textOf(box), ["statusLine"], "");
  put(settingsOf(box), deleted);

  assert.match((await box.run(launcherOf(box), ["install"])).stderr, /--statusline brings it back/);
  assert.equal(textOf(box), deleted);

  await launch(box, "install", "--statusline");
  assert.doesNotMatch(wiredCommand(box), /caf/);
  await launch(box, "uninstall");
  assert.deepEqual(JSON.parse(textOf(box)), {});
});

Deno.test("a release that knows no status line, skill or model check is left with none", async () => {
  await using box = await sandbox();
  const home = findHome(box.host);
  put(settingsOf(box), OWN);
  await installUntried(box);
  await launch(box, "config", "set", "gates.claim_model", "block", "--yes");
  assert.deepEqual(planDowngrade(home), []);
  put(settingsOf(box), textOf(box).replace('"padding": 1', '"padding": 2'));

  prepareDowngrade(home);
  Deno.removeSync(join(box.app, readManifest(home).release!, SHIPPED));
  await takeSteps(home, planDowngrade(home));

  const own = { ...JSON.parse(OWN).statusLine, padding: 2 };
  assert.deepEqual(lineOf(box), own);
  assert.deepEqual(JSON.parse(readManifest(home).edits["settings.json"]!.original!), {
    statusLine: own,
  });
  assert.doesNotMatch(textOf(box), /claim-model|forge|skill check/);
  assert.match(textOf(box), /#compound:call.*queue accept/s);
  assert.deepEqual(["skills", "agents"].flatMap((name) => namesIn(join(box.host, name))), []);
});
