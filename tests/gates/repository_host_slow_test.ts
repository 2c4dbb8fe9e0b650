import assert from "node:assert/strict";
import type { GatesReport } from "../../lib/report/gates.ts";
import { writeFiles } from "../report/support.ts";
import { bash, call, type ModelRequest, runHost } from "../support/host/mod.ts";
import { installed } from "../support/installed.ts";
import { outputOf } from "../support/process.ts";
import { standInGh } from "./gh.ts";

Deno.test("the repository gates, installed, on the real host", async (t) => {
  await using box = await installed();
  for (const gate of ["doc", "step", "policy"]) {
    outputOf(await box.compound("config", "set", `gates.${gate}`, "block"), "config set");
  }

  await t.step(
    "a push of code alone does not happen, and one with its documentation does",
    async () => {
      await box.git("init", "--bare", "../remote.git");
      await box.git("remote", "add", "origin", "../remote.git");
      await box.git("push", "-u", "origin", "main");
      writeFiles(box.project, { "a.ts": "1\n" });

      const run = await runHost(box, [
        bash("git add a.ts && git commit -m Code && git push"),
        bash("echo More >> README.md"),
        bash("git add . && git commit -m 'Code and words' && git push"),
      ]);

      assert.match(run.request(1).latest, /1 code file and no documentation:\n {2}a\.ts/);
      assert.equal(await box.git("log", "--format=%s", "origin/main"), "Code and words\nStart");
    },
  );

  await t.step("an unverified step is refused, and the remedy works as given", async () => {
    writeFiles(box.project, { "our plan/execution-log.md": "| 001 | Build | pending |\n" });
    const file_path = `${box.project}/our plan/execution-log.md`;
    const tick = call("Edit", { file_path, old_string: "pending", new_string: "complete" });
    const validate = (command: string) => (request: ModelRequest) =>
      bash(request.capture(/mkdir -p .*step-001/).replace("<validation command>", command));

    const script = [
      call("Read", { file_path }),
      tick,
      validate("false"),
      tick,
      validate("true"),
      tick,
    ];
    const run = await runHost(box, script);

    assert.deepEqual(run.result.permission_denials.map((each) => each.tool_name), ["Edit", "Edit"]);
    assert.equal(Deno.readTextFileSync(file_path), "| 001 | Build | complete |\n");
  });

  await t.step(
    "with nobody to ask about a policy, the clone is refused and the model is told",
    async () => {
      const clone = bash("~/bin/gh repo clone them/tool");
      const run = await runHost(box, [clone], { env: standInGh(box) });

      assert.match(run.request(1).latest, /> Disclose any use of AI/);
      assert.doesNotMatch(Deno.readTextFileSync(`${box.home}/calls`), /repo clone/);
    },
  );

  await t.step("each refusal is in the report", async () => {
    const { events } = await box.json<GatesReport>("report", "gates");
    assert.deepEqual(events.map(({ gate }) => gate), ["policy", "step", "step", "doc"]);
  });
});
