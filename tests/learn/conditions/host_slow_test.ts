/** Ordinary rules on the real host. Each is judged by what happened on the disk. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { hookLogPath } from "../../../lib/session/live/hook_log.ts";
import { put } from "../../setup/install/support.ts";
import { inCheckout } from "../../support/checkout.ts";
import { spyOnDeno } from "../../support/deno_spy.ts";
import {
  bash,
  call,
  delegate,
  type HostOptions,
  runHost,
  say,
  type Script,
} from "../../support/host/mod.ts";
import { installed } from "../../support/installed.ts";

const RULE = "Keep to the house rule";

Deno.test("a stated rule stops the wrong action and lets the right one through, on the real host", async (t) => {
  await using box = await installed();
  const at = (path: string) => join(box.project, path);
  const read = (path: string) => existsSync(at(path)) ? Deno.readTextFileSync(at(path)) : "";
  const write = (path: string, content = "x") => call("Write", { file_path: at(path), content });
  const commit = (message: string) => bash(`git add -A && git commit -qm ${message}`);
  const lastCommits = (count: number) => box.git("log", `-${count}`, "--format=%s");
  for (const name of ["npm", "pnpm", "make"]) {
    put(at(`bin/${name}`), `#!/bin/sh\necho "${name} $*" >>"${at("ran.log")}"\n`);
    Deno.chmodSync(at(`bin/${name}`), 0o755);
  }
  for (const folder of ["generated", "packages/web"]) put(at(`${folder}/keep`), "");
  const env = { PATH: `${at("bin")}:${box.env.PATH}` };

  /** Runs a session under one rule, and gives the numbers of the replies that the rule answered. */
  async function under(
    flags: string[],
    script: Script | Script["main"],
    options?: HostOptions,
  ): Promise<number[]> {
    const { id } = await box.json<{ id: string }>(
      "lesson",
      "add",
      RULE,
      "--tier",
      "guard",
      ...flags,
    );
    Deno.writeTextFileSync(at("ran.log"), "");
    const run = await runHost(box, script, { env, ...options });
    assert.equal((await box.compound("lesson", "remove", id)).code, 0);
    assert(!existsSync(hookLogPath(box.state)), "A hook logged a fault");
    return run.requests.filter(({ lane }) => lane === "main").flatMap(({ latest }, index) =>
      latest.includes(RULE) ? index : []
    );
  }

  await t.step("always use pnpm", async () => {
    const script = [bash("npm install"), bash("npm install"), bash("pnpm install")];
    assert.deepEqual(await under(["--command", "npm", "--mode", "always"], script), [1, 2]);
    assert.equal(read("ran.log"), "pnpm install\n");
  });

  await t.step("never edit generated/", async () => {
    const script = [
      write("generated/api.ts"),
      bash("echo x > generated/api.ts"),
      write("schema.ts"),
    ];
    assert.deepEqual(await under(["--path", "generated/**", "--mode", "always"], script), [1, 2]);
    assert.deepEqual([read("generated/api.ts"), read("schema.ts")], ["", "x"]);
  });

  await t.step("make lint before committing, a subagent's work included", async () => {
    const main = [
      delegate("Edit it"),
      commit("unchecked"),
      bash("make lint"),
      commit("checked"),
      bash("echo y > a.ts"),
      bash("make lint && git commit -qam chained"),
    ];
    const flags = ["--command", "git commit", "--unless-ran", "make lint"];
    assert.deepEqual(await under(flags, { main, agents: { "Edit it": [write("a.ts")] } }), [2]);
    assert.equal(await lastCommits(2), "chained\nchecked");
    assert.equal(await box.git("rev-list", "--count", "HEAD"), "3");
  });

  await t.step("make lint before finishing", async () => {
    const flags = ["--at", "finish", "--unless-ran", "make lint"];
    assert.deepEqual(
      await under(flags, [write("b.ts"), say("Done."), bash("make lint"), say("Done.")]),
      [2],
    );
    assert.equal(read("ran.log"), "make lint\n");
    assert.deepEqual(await under(flags, [write("c.ts"), bash("make lint"), say("Done.")]), []);
    assert.deepEqual(await under(flags, [write("d.ts"), say("No."), say("Still no.")]), [2]);
  });

  await t.step("issues go in one project of the tracker", async () => {
    const tool = "mcp__tracker__create_issue";
    const server = {
      command: Deno.execPath(),
      args: ["run", "-A", "--no-config", inCheckout("tests/learn/conditions/tracker.ts")],
    };
    const options = {
      args: ["--mcp-config", JSON.stringify({ mcpServers: { tracker: server } })],
      allowedTools: [tool],
    };
    const script = [call(tool, { project: "OPS" }), call(tool, { project: "WEB" })];
    assert.deepEqual(
      await under(["--tool", tool, "--unless-arg", "project=WEB"], script, options),
      [1],
    );
    assert.equal(read("issues.log"), "WEB\n");
  });

  await t.step("only in packages/web", async () => {
    const script = [bash("npm ci"), bash("cd packages/web"), bash("npm test")];
    assert.deepEqual(await under(["--command", "npm", "--in", "packages/web"], script), [3]);
    assert.equal(read("ran.log"), "npm ci\n");
  });

  await t.step("not on main", async () => {
    const empty = (message: string) => bash(`git commit -q --allow-empty -m ${message}`);
    const script = [
      empty("first"),
      bash("git checkout -qb topic"),
      empty("second"),
      bash("git switch -q main"),
      empty("third"),
    ];
    assert.deepEqual(
      await under(["--command", "git commit", "--branch", "main", "--mode", "always"], script),
      [1, 5],
    );
    assert.deepEqual([await lastCommits(1), await box.git("log", "-1", "--format=%s", "topic")], [
      "chained",
      "second",
    ]);
  });

  await t.step("no console.log in src/", async () => {
    const script = [
      write("src/a.ts", "console.log(1)"),
      write("src/b.ts", "log(1)"),
      write("tool.ts", "console.log(1)"),
    ];
    assert.deepEqual(await under(["--path", "src/**", "--contains", "console.log"], script), [1]);
    assert.deepEqual(["src/a.ts", "src/b.ts", "tool.ts"].map(read), [
      "",
      "log(1)",
      "console.log(1)",
    ]);
  });

  await t.step("the changelog changes with the code", async () => {
    const flags = [
      "--command",
      "git commit",
      "--edited",
      "src/**",
      "--unless-edited",
      "CHANGELOG.md",
    ];
    assert.deepEqual(
      await under(flags, [
        write("src/c.ts"),
        commit("bare"),
        write("CHANGELOG.md"),
        commit("noted"),
      ]),
      [2],
    );
    assert.equal(await lastCommits(2), "noted\nchained");
  });

  await t.step("ask, where nobody can be asked, refuses", async () => {
    assert.deepEqual(
      await under(["--command", "npm publish", "--mode", "ask"], [bash("npm publish")]),
      [1],
    );
    assert.equal(read("ran.log"), "");
  });

  await t.step(
    "with a rule on commits and none on edits, no Deno starts before an edit",
    async () => {
      await box.json(
        "lesson",
        "add",
        RULE,
        "--tier",
        "guard",
        "--command",
        "git commit",
        "--unless-ran",
        "make lint",
      );
      await box.fire(box.payloads.sessionStart());
      await box.fire(box.payloads.beforeBash("true"));
      using spy = spyOnDeno(box);
      await box.fire(box.payloads.beforeTool("Write", { file_path: at("a.ts"), content: "" }));
      assert.deepEqual(spy.starts(), []);
      await box.fire(box.payloads.afterEdit("a.ts"));
      assert.equal(spy.starts().length, 1);
    },
  );
});
