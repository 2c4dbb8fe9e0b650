/** The entries that are wired only while a setting asks for them. */

import assert from "node:assert/strict";
import { switchesIn } from "../../../lib/host/settings_hooks.ts";
import { settingsPath } from "../../../lib/store/settings/settings.ts";
import { fireHooks } from "../../support/fire.ts";
import { type ModelRequest, runHost, say } from "../../support/host/mod.ts";
import { payloads } from "../../support/payloads.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { install, installUntried, launch, launcherOf, put, settingsOf } from "./support.ts";

const textOf = (box: Sandbox) => Deno.readTextFileSync(settingsOf(box));
const switchesOf = (box: Sandbox) => switchesIn(textOf(box), "settings.json");

Deno.test("the repository gates are wired while any of them is on, for any project", async () => {
  await using box = await sandbox();
  assert.match(
    (await box.compound("config", "set", "gates.step", "block")).stderr,
    /no effect yet.*plugin.*Run `compound install`/s,
  );
  await install(box);
  const write = payloads(box).beforeTool("Write", {
    file_path: `${box.project}/execution-log.md`,
    content: "| 001 | Build | complete |\n",
  });
  assert.equal((await fireHooks(box, write)).decision, "deny");

  await launch(box, "config", "set", "gates.doc", "log", "--project");
  await launch(box, "config", "unset", "gates.step");
  assert.deepEqual(switchesOf(box), ["gates"]);

  await launch(box, "config", "set", "gates.doc", "off", "--project");
  assert.deepEqual(switchesOf(box), []);
  await launch(box, "config", "set", "gates.policy", "block");
  const wired = textOf(box);
  assert.match(await launch(box, "install"), /Already installed/);
  assert.equal(textOf(box), wired);

  const { stderr } = await box.run(launcherOf(box), ["install", "--state-only"]);
  assert.match(stderr, /gates\.policy is on to no effect.*\n.*install --no-state-only/);
  const { stdout } = await box.run(launcherOf(box), ["doctor"]);
  assert.match(stdout, /gates\.policy is on, but.*install\s+--no-state-only/s);
  assert.deepEqual(switchesOf(box), []);
});

Deno.test("the model check takes a yes, and the host then lets a model refuse a claim", async () => {
  await using box = await sandbox();
  put(settingsPath(box.state), '{"gates.claim_model": "block"}');
  await installUntried(box);
  const [off, on] = [textOf(box), ["config", "set", "gates.claim_model", "block"]];
  const unasked = await box.run(launcherOf(box), on);
  assert.match(unasked.stderr, /whole\s+conversation.*Add --yes/s);
  assert.deepEqual([switchesOf(box), textOf(box)], [[], off]);

  await launch(box, ...on, "--yes");
  assert.match(await launch(box, "install"), /Already installed/);
  assert.match((await box.run(launcherOf(box), ["doctor"])).stdout, /paid model check is on/);
  // The judge does as the prompt says, from what the host put into it.
  const judge = ({ latest }: ModelRequest) =>
    say(JSON.stringify({ ok: latest.includes('"stop_hook_active":true'), reason: "Run it first" }));
  const run = await runHost(box, {
    main: [say("Tout est corrigé."), say("Je ne l'ai pas vérifié.")],
    side: [judge, judge],
  });

  assert.deepEqual(run.requests.map(({ lane }) => lane), ["main", "side", "main", "side"]);
  assert.match(run.requests[1]!.body.model, /haiku/);
  assert.match(run.requests[1]!.latest, /Tout est corrigé.*"background_tasks":\[\]/s);
  assert.match(run.requests[2]!.latest, /Run it first/);
  await launch(box, "config", "unset", "gates.claim_model");
  assert.equal(textOf(box), off);
});
