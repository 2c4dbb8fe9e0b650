import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { inCheckout } from "../../support/checkout.ts";
import { call, type Reply, runHost } from "../../support/host/mod.ts";
import { sandbox } from "../../support/sandbox.ts";
import { AGENTS } from "./files.ts";

const TURNS = {
  "forge-builder": 41,
  "forge-reviewer": 31,
  "test-runner": 16,
  investigator: 31,
  reviewer: 41,
  implementer: 61,
  debugger: 61,
};

Deno.test("every agent declares its turns, model and tools, and an optional one its effort", () => {
  assert.deepEqual(
    Object.fromEntries(AGENTS.map(({ name, fields }) => [name, fields.maxTurns])),
    TURNS,
  );
  for (const { name, fields } of AGENTS) {
    assert.equal(fields.name, name);
    assert.match(String(fields.model), /^(?:inherit|haiku|sonnet|opus)$/, name);
    assert.match(String(fields.tools), /^(?:(?:Bash|Read|Write|Edit)(?:, |$))+$/, name);
    if (!name.startsWith("forge-")) {
      assert.match(String(fields.effort), /^(?:low|medium|high)$/, name);
    }
  }
});

Deno.test("the real host stops a builder and a reviewer that would go on, and lets neither delegate", async () => {
  await using box = await sandbox();
  cpSync(inCheckout("agents"), join(box.host, "agents"), { recursive: true });
  const names = ["forge-builder", "forge-reviewer"] as const;
  const briefOf = (name: string) => `Work for ever, ${name}.`;
  const endless = Array(60).fill(call("Read", { file_path: join(box.project, "README.md") }));
  const dispatch: Reply = {
    calls: names.map((name) => (
      { name: "Agent", input: { description: name, subagent_type: name, prompt: briefOf(name) } }
    )),
  };

  const { requests } = await runHost(box, {
    main: [dispatch],
    agents: Object.fromEntries(names.map((name) => [briefOf(name), endless])),
  });

  for (const name of names) {
    const own = requests.filter(({ lane, opening }) =>
      lane === "agent" && opening.includes(briefOf(name))
    );
    assert.equal(own.length, TURNS[name]);
    assert(own[0]!.body.tools!.every((tool) => tool.name !== "Agent"));
  }
});
