import assert from "node:assert/strict";
import { join } from "node:path";
import { put, settingsOf } from "../../setup/install/support.ts";
import { bash, runHost, say } from "../../support/host/mod.ts";
import { installed } from "../../support/installed.ts";

Deno.test("a reminder arrives though another hook has put its own program before the command", async () => {
  await using box = await installed();
  await box.compound("lesson", "add", "Lint only what changed", "--command", "make lint");
  const squeeze = join(box.root, "squeeze");
  put(squeeze, '#!/bin/sh\necho "squeezed $*"\n', 0o755);
  const updatedInput = { command: `${squeeze} make lint` };
  const answer = { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } };
  const settings = JSON.parse(Deno.readTextFileSync(settingsOf(box)));
  const hooks = [{ type: "command", command: `echo '${JSON.stringify(answer)}'` }];
  settings.hooks.PreToolUse.push({ matcher: "Bash", hooks });
  put(settingsOf(box), JSON.stringify(settings));

  const run = await runHost(box, [bash("make lint"), say("Done.")]);

  assert(run.request(1).contains("squeezed make lint"));
  assert(run.request(1).contains("Lint only what changed"));
});
