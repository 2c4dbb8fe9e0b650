/** When the installed hooks start Deno, and that nothing is lost when they do not. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn, removeIfThere } from "../../lib/base/files/entries.ts";
import { inspectStore, openStore, storePath } from "../../lib/store/open.ts";
import { paint, statusInput, wiredCommand } from "../session/statusline/support.ts";
import { install, put } from "../setup/install/support.ts";
import { spyOnDeno } from "../support/deno_spy.ts";
import { bash, runHost } from "../support/host/mod.ts";
import { type Installed, installed } from "../support/installed.ts";
import { type Payload, payloads } from "../support/payloads.ts";
import { outputOf } from "../support/process.ts";

async function addGuard(box: Installed, command: string): Promise<void> {
  const flags = ["--tier", "guard", "--command", command];
  outputOf(await box.compound("lesson", "add", `Avoid ${command}`, ...flags), "lesson add");
}

function recordedCommands({ state }: Installed): string[] {
  const sql = "SELECT input FROM calls ORDER BY at";
  return inspectStore(state, (store) => store.all<{ input: string }>(sql)).map(({ input }) =>
    input
  );
}

Deno.test("the pre-check", async (t) => {
  await using box = await installed();
  await addGuard(box, "npm test");
  using deno = spyOnDeno(box);
  const build = box.payloads;
  const words = join(box.state, "precheck", "words");

  /** How often Deno starts for some events. A first event has made the lists current. */
  async function starts(...events: Payload[]): Promise<number> {
    await box.fire(build.beforeBash("true"));
    deno.starts();
    for (const event of events) {
      const { code, stderr } = await box.fire(event);
      assert.deepEqual([code, stderr], [0, ""]);
    }
    return deno.starts().length;
  }
  const decision = async (command: string) =>
    (await box.fire(payloads(box).beforeBash(command))).decision;
  await box.fire(build.sessionStart());

  await t.step("starts no Deno for what no lesson concerns", async () => {
    const quiet = [
      build.beforeBash("cargo test | tail"),
      build.afterBash("cargo test | tail", { output: "npm test: 1 failed" }),
      build.beforeTool("PowerShell", { command: "dir", description: "Not npm test" }),
      build.beforeTool("Write", { file_path: "a.ts", content: "npm test\n".repeat(50_000) }),
      build.beforeSkill("deploy"),
      build.afterTool("mcp__db__query", {}),
    ];
    assert.equal(await starts(...quiet), 0);
    assert.equal(await starts(build.prompt("Hello")), 1);
  });

  await t.step("lets an agent's results through from a failure to its recovery", async () => {
    const other = build.afterBash("ls", { agent: "a1" });
    // As a tool that prunes empty folders would.
    removeIfThere(join(words, "..", "watched"));
    assert.equal(
      await starts(build.failedBash("yarn up", "bash: yarn: command not found"), other),
      1,
    );
    assert.equal(await starts(build.afterBash("ls")), 1);
    assert.match((await box.fire(build.afterBash("pnpm up"))).context!, /saw a recovery/);
    assert.equal(await starts(build.afterBash("ls")), 0);
  });

  await t.step("sees a word that goes on in the next line, and one that does not", async () => {
    for (const command of ["np\\\nm te\\\nst", "echo a\\\\\nnpm test", "ls # a\\\nnpm test"]) {
      assert.equal(await decision(command), "deny", command);
    }
    assert.equal(await starts(build.beforeBash("cargo \\\n  test")), 0);
  });

  await t.step("has a lesson in force at the next call, however it came", async () => {
    await addGuard(box, "make deploy");
    assert.equal(await decision("make deploy"), "deny");

    await addGuard(box, "just ship");
    const exported = await box.compound("export");
    await using other = await installed();
    await other.fire(other.payloads.sessionStart());
    const file = join(box.root, "export.jsonl");
    put(file, exported.stdout.replaceAll(box.project, other.project));
    outputOf(await other.compound("import", file), "import");
    assert.equal((await other.fire(other.payloads.beforeBash("just ship"))).decision, "deny");
  });

  await t.step(
    "does not trust a list that is missing, cut short or older than the store",
    async () => {
      const list = join(words, "before-shell");
      const mishaps = [
        () => Deno.removeSync(join(words, ".."), { recursive: true }),
        () => put(list, ""),
        () => put(list, "npm"),
        () => Deno.removeSync(`${list}.1`),
        () => put(`${list}.1`, "npm x"),
        // As when the lists are made again between the reading of two files.
        () => put(`${list}.1`, "make deploy\n"),
        () => {
          // As when version 0.2 has added the lesson, or a backup was put back.
          put(list, "\n");
          const before = new Date(Deno.statSync(storePath(box.state)).mtime!.getTime() - 5000);
          for (const name of namesIn(words)) Deno.utimeSync(join(words, name), before, before);
        },
      ];
      for (const mishap of mishaps) {
        await box.fire(build.sessionStart());
        put(list, "npm\n");
        put(`${list}.1`, "npm test\n");
        mishap();
        assert.equal(await decision("npm test"), "deny");
      }
      assert.equal(await starts(build.beforeBash("ls")), 0);
    },
  );

  await t.step("stays in force when a hook merges the store's log", async () => {
    await starts();
    const merged = () => Deno.statSync(storePath(box.state)).mtime!.getTime();
    const before = merged();
    for (let n = 0; merged() === before; n++) {
      assert(n < 100, "The log is never merged");
      await box.fire(build.afterTool("Write", { file_path: `${n}.ts`, content: "" }));
    }
    deno.starts();
    await box.fire(build.beforeBash("ls"));
    assert.deepEqual(deno.starts(), []);
  });

  await t.step("records the branch before a prompt is matched, if a rule needs it", async () => {
    const rule = ["Keep the changelog", "--keyword", "release", "--branch", "next"];
    outputOf(await box.compound("lesson", "add", ...rule), "lesson add");
    const session = payloads(box);
    await box.fire(session.sessionStart());
    assert.equal((await box.fire(session.prompt("Cut a release"))).context, undefined);
    await box.git("switch", "--create", "next");
    assert.match((await box.fire(session.prompt("Cut a release"))).context!, /changelog/);
  });

  await t.step("starts Deno for a payload that is laid out in another way", async () => {
    const payload = payloads(box).beforeBash("npm test");
    const escaped = JSON.stringify(payloads(box).beforeBash("npm test")).replace(
      "npm",
      "\\u006epm",
    );
    for (const stdin of [JSON.stringify(payload, null, 2), escaped]) {
      assert.equal((await box.fire(payload, { stdin })).decision, "deny");
    }
  });

  await t.step("evaluates nothing from a list or a payload", async () => {
    const made = join(box.root, "made");
    const text = `$(touch\${IFS}${made}) \`:>${made}\` *`;
    await starts();
    for (const list of ["before-shell", "after-shell"]) {
      put(join(words, list), `@ ${text}\n`);
      put(join(words, `${list}.1`), `@ ${text}\n`);
    }
    const odd = payloads(box, { session: text, transcript: "t" });
    await starts(build.beforeBash(text), build.afterBash(text), odd.afterBash("ls"));
    assert(!existsSync(made));
    await box.fire(build.sessionStart());
  });

  await t.step("wakes an idle status line for a delivery and for a forge", async () => {
    const session = payloads(box);
    const stdin = statusInput(box.project, session.session);
    const show = async (input = stdin) =>
      (await paint(box, wiredCommand(box), { stdin: input })).stdout;

    assert.equal(await show(), "");
    deno.starts();
    assert.deepEqual([await show(), deno.starts()], ["", []]);
    await box.fire(session.beforeBash("npm test"));
    assert.match(await show(), /guard Avoid npm test/);

    const idle = statusInput(box.project, "other");
    assert.equal(await show(idle), "");
    // An open connection keeps the change out of the store's own file.
    using held = openStore(box.state);
    held.get("SELECT count(*) FROM forges");
    outputOf(
      await box.compound("forge", "start", "tag-release", "6", "Tag"),
      "forge start",
    );
    assert.match(await show(idle), /forge tag-release/);
  });
});

Deno.test("the repository gates start Deno only for what one of them may judge", async () => {
  await using box = await installed();
  outputOf(await box.compound("config", "set", "gates.step", "block"), "config set");
  using deno = spyOnDeno(box);
  const build = box.payloads;
  const write = (file_path: string) => build.beforeTool("Write", { file_path, content: "" });
  const cases: [Payload, boolean][] = [
    [build.beforeBash("git status && ls"), false],
    [write("docs/plan.md"), false],
    [build.beforeBash("cd web\ngit -C . push"), true],
    [build.beforeBash('git "clone" x'), true],
    [build.beforeBash('echo "a", ; gh pr create'), true],
    [write("docs/Execution-Log.MD"), true],
  ];

  for (const [payload, isJudged] of cases) {
    await box.fire(payload);
    const started = deno.starts().some((start) => start.endsWith("gates.js"));
    assert.equal(started, isJudged, JSON.stringify(payload.tool_input));
  }
});

Deno.test("on the real host, skipped calls start no Deno and still reach the index", async () => {
  await using box = await installed();
  await addGuard(box, "npm test");
  using deno = spyOnDeno(box);
  const commands = ["echo one", "ls", "echo two | cat"];

  await runHost(box, commands.map(bash));

  assert.equal(
    deno.starts().filter((start) => start.endsWith("call.js")).length,
    1,
    "The prompt's",
  );
  assert.deepEqual(recordedCommands(box), commands);
});

Deno.test("with --state-only no result is skipped, since no transcript is read", async () => {
  await using box = await installed();
  await install(box, "--state-only");

  await runHost(box, ["echo one", "ls"].map(bash));

  assert.deepEqual(recordedCommands(box), ["echo one", "ls"]);
});

Deno.test("with --state-only, a rule on a branch says that it needs `sync`, which then tells it", async () => {
  await using box = await installed();
  await install(box, "--state-only");
  const rule = ["--tier", "guard", "--command", "git commit", "--branch", "main"];
  const decision = async () => (await box.fire(payloads(box).beforeBash("git commit"))).decision;

  assert.match((await box.compound("lesson", "add", "Branch", ...rule)).stderr, /compound sync/);
  assert.equal(await decision(), "deny");
  await box.git("switch", "--create", "next");
  outputOf(await box.compound("sync"), "sync");
  assert.equal(await decision(), undefined);
});
