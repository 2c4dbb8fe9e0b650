import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { HOOK_LOG_BYTES, MAX_COMMAND_LENGTH, MAX_PAYLOAD_BYTES } from "../../lib/base/limits.ts";
import { logHookError } from "../../lib/session/live/hook_log.ts";
import { openStore, storePath } from "../../lib/store/open.ts";
import { type Installed, installed } from "../support/installed.ts";
import { payloads } from "../support/payloads.ts";
import { sandbox } from "../support/sandbox.ts";
import { npmThenPnpm } from "../support/stories.ts";
import { transcript } from "../support/transcripts.ts";

const SILENT = { code: 0, stdout: "", stderr: "" };
const sound = ({ code, stdout, stderr }: typeof SILENT) => ({ code, stdout, stderr });
const logged = (box: Installed) =>
  Deno.readTextFileSync(join(box.state, "hooks.log")).trim().split("\n");

function count(box: Installed, from: string): number {
  using store = openStore(box.state);
  return store.get<{ n: number }>(`SELECT count(*) AS n FROM ${from}`)!.n;
}

Deno.test("the wired hooks", async ({ step }) => {
  await using box = await installed();
  await box.compound("lesson", "add", "Use pnpm test", "--tier", "guard", "--command", "npm test");
  await box.compound("lesson", "add", "Mind the cache", "--command", "make");
  const started = async () => {
    const session = payloads(box);
    assert.deepEqual(sound(await box.fire(session.sessionStart())), SILENT);
    return session;
  };

  await step("stop a known-bad call once, and never grant a permission", async () => {
    const session = await started();

    assert.equal((await box.fire(session.beforeBash("npm test"))).decision, "deny");
    assert.deepEqual(sound(await box.fire(session.beforeBash("npm test"))), SILENT);
    const { context, decision, systemMessage } = await box.fire(session.afterBash("make"));
    assert.deepEqual([
      /Mind the cache/.test(context!),
      decision,
      /Mind the cache/.test(systemMessage!),
    ], [true, undefined, true]);
  });

  await step("act once on an event that arrives several times at once", async () => {
    const session = await started();
    for (const payload of [session.beforeBash("npm test"), session.afterBash("make twice")]) {
      const answers = await Promise.all([1, 2, 3, 4].map(() => box.fire(payload)));
      assert.equal(answers.filter(({ stdout }) => stdout !== "").length, 1);
    }
    assert.equal(count(box, "calls WHERE input = 'make twice'"), 1);
  });

  await step("do nothing under COMPOUND_DISABLE", async () => {
    const session = await started();
    const env = { COMPOUND_DISABLE: "1" };

    assert.deepEqual(sound(await box.fire(session.beforeBash("npm test"), { env })), SILENT);
    assert.deepEqual(sound(await box.fire(session.afterBash("make nothing"), { env })), SILENT);
    assert.equal(count(box, "calls WHERE input = 'make nothing'"), 0);
  });

  await step("are silent on empty, cut-off, binary, misshapen and huge payloads", async () => {
    const session = await started();
    const whole = JSON.stringify(session.beforeBash("npm test"));
    const inputs = [
      "",
      whole.slice(0, -20),
      Uint8Array.from({ length: 5000 }, (_, n) => n * 131),
      "null",
      '{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_input":7,"cwd":[],"session_id":{}}',
      JSON.stringify(session.beforeBash(`npm test ${"x".repeat(MAX_COMMAND_LENGTH)}`)),
      JSON.stringify(session.afterBash("make", { output: "x".repeat(MAX_PAYLOAD_BYTES) })),
    ];
    for (const stdin of inputs) {
      for (const payload of [session.beforeBash(""), session.stop()]) {
        assert.deepEqual(sound(await box.fire(payload, { stdin })), SILENT);
      }
    }
    assert.match(logged(box).join(), /not a JSON object.*too long.*too large/);
  });

  await step("give up on a locked store, and deliver once it is free", async () => {
    const session = await started();
    const payload = session.afterBash("make later");
    {
      using holder = openStore(box.state);
      holder.exec("BEGIN IMMEDIATE");
      assert.deepEqual(sound(await box.fire(payload)), SILENT);
    }
    assert.match(logged(box).at(-1)!, /locked/);
    assert.match((await box.fire(payload)).context!, /Mind the cache/);
  });

  await step(
    "all land when 50 run at once during a large learn",
    async () => {
      const session = await started();
      const history = join(box.host, "projects");
      for (let n = 0; n < 60; n++) {
        const story = npmThenPnpm({ cwd: box.project });
        for (let call = 0; call < 700; call++) story.bash(`echo history ${call}`);
        story.write(history);
      }
      const learning = box.compound("learn", "--json");
      let over = false;
      learning.then(() => over = true);
      while (!over && count(box, "calls") < 1000) {
        await new Promise((resolve) => setTimeout(resolve, 20));
      }

      const runs = await Promise.all(
        Array.from(
          { length: 50 },
          (_, n) => box.fire(session.afterSkill(`touch-${n}`)),
        ),
      );

      assert.equal((await learning).code, 0);
      assert.deepEqual(runs.map(sound), Array(50).fill(SILENT));
      assert.equal(count(box, "calls WHERE tool LIKE 'touch-%'"), 50);
      assert.equal(count(box, "calls WHERE input LIKE 'echo history %'"), 60 * 700);
    },
  );

  await step({
    name: "leave no process after 200 calls",
    ignore: Deno.build.os !== "linux",
    async fn() {
      const session = payloads(box);
      const env = { CLAUDE_MARK: crypto.randomUUID() };
      for (let n = 0; n < 100; n++) {
        const call = [session.beforeBash(`make ${n}`), session.afterBash(`make ${n}`)];
        await Promise.all(call.map((payload) => box.fire(payload, { env })));
      }
      assert.deepEqual(processesWith(env.CLAUDE_MARK), []);

      await using stray = new Deno.Command("/bin/cat", { clearEnv: true, env, stdin: "piped" })
        .spawn();
      assert.deepEqual(processesWith(env.CLAUDE_MARK), [`/proc/${stray.pid}/environ`]);
      await stray.stdin.close();
    },
  });

  await step("leave a damaged store alone", async () => {
    Deno.writeTextFileSync(storePath(box.state), "damaged ".repeat(1000));
    for (const suffix of ["-wal", "-shm"]) {
      Deno.writeTextFileSync(storePath(box.state) + suffix, "");
    }

    const session = payloads(box);
    const unattended = { env: { CLAUDE_CODE_SESSION_ATTENDED: "0" } };
    assert.deepEqual(sound(await box.fire(session.sessionStart(), unattended)), SILENT);
    assert.equal((await box.fire(session.sessionStart())).code, 0);
    assert.deepEqual(sound(await box.fire(session.beforeBash("npm test"))), SILENT);
    assert.equal(Deno.readTextFileSync(storePath(box.state)), "damaged ".repeat(1000));
  });

  await step("tell a person who is there, at the start, that no lesson is in force", async () => {
    const env = { CLAUDE_CODE_SESSION_ATTENDED: "0" };
    const path = storePath(box.state);
    for (const lose of [() => {}, () => Deno.truncateSync(path), () => Deno.removeSync(path)]) {
      lose();
      const session = payloads(box);
      const { code, context, systemMessage } = await box.fire(session.sessionStart());
      assert.deepEqual([code, context], [0, undefined]);
      assert.match(systemMessage!, /lessons are not in force.*compound doctor/);
      assert.deepEqual(sound(await box.fire(session.prompt("Hello"))), SILENT);
      assert.deepEqual(sound(await box.fire(payloads(box).sessionStart(), { env })), SILENT);
    }
  });
});

/** The processes, on a system that lists them under /proc, with `mark` in their environment. */
function processesWith(mark: string): string[] {
  return globSync("/proc/[0-9]*/environ").filter((path) => {
    try {
      return Deno.readTextFileSync(path).includes(mark);
    } catch {
      return false;
    }
  });
}

Deno.test("the wired line lets a call hook reach the state directory and nothing else", async () => {
  await using box = await installed();
  using server = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const outside = JSON.stringify(join(box.project, "README.md"));
  const attempts = {
    inside: `Deno.writeTextFileSync("scratch", Deno.statSync("store.db").size + "")`,
    read: `Deno.readTextFileSync(${outside})`,
    readAbove: `Deno.readTextFileSync("../../settings.json")`,
    write: `Deno.writeTextFileSync(${outside}, "")`,
    writeOwnCode: `Deno.writeTextFileSync(new URL(import.meta.url), "")`,
    link: `Deno.symlinkSync(${outside}, "way-out")`,
    database: `new (await import("node:sqlite")).DatabaseSync(${
      JSON.stringify(join(box.root, "x.db"))
    })`,
    run: `new Deno.Command("/bin/sh").outputSync()`,
    connect: `await Deno.connect({ hostname: "127.0.0.1", port: ${server.addr.port} })`,
    listen: `Deno.listen({ hostname: "127.0.0.1", port: 0 })`,
    environment: `Deno.env.get("HOME").length`,
  };
  const script = `const allowed = [];
    ${
    Object.entries(attempts).map(([name, code]) =>
      `try { ${code}; allowed.push("${name}"); } catch {}`
    ).join("\n")
  }
    console.log(JSON.stringify({ systemMessage: allowed.join() }));`;
  for (const bundle of globSync("*/{call,session}.js", { cwd: box.app })) {
    Deno.writeTextFileSync(join(box.app, bundle), script);
  }

  assert.equal((await box.fire(box.payloads.beforeBash("ls"))).systemMessage, "inside");
  assert.equal((await box.fire(box.payloads.stop())).systemMessage, "inside,read,readAbove");
});

Deno.test("secrets in prompts, commands, output and errors reach no state file and no output", async () => {
  await using box = await installed();
  const secret = (n: number) => `Zq${n}xV7${"k9Lm".repeat(6)}`;
  const failing = `API_TOKEN=${secret(1)} curl -H "Authorization: Bearer ${secret(2)}" https://me:${
    secret(3)
  }@example.test`;
  const error = `error: rejected key ${"gh" + "p_"}${secret(4)}; pass --compressed`;
  const output = `password=${secret(5)}`;
  const marker = `★ Skill candidate: Log in with --password=${secret(6)}`;
  const story = transcript({ cwd: box.project, session: box.payloads.session })
    .prompt(`My key is ${secret(7)}`).fails(failing, error).bash(`${failing} --compressed`, output)
    .refused("deploy", `use SECRET_KEY=${secret(8)}`)
    .tool("mcp__vault__put", { value: secret(9) }, {
      content: `bad token=${secret(9)}`,
      isError: true,
    })
    .say(marker)
    .record({
      type: "assistant",
      message: {
        content: [{ type: "tool_use", id: "open", name: "Bash", input: { command: failing } }],
      },
    });
  story.write(join(box.host, "projects"));
  const session = box.payloads;

  const printed = [];
  for (
    const payload of [
      session.sessionStart(),
      session.prompt(`My key is ${secret(7)}`),
      session.failedBash(failing, error),
      session.afterBash(`${failing} --compressed`, { output }),
      session.stop(marker),
    ]
  ) printed.push((await box.fire(payload)).stdout);
  await box.fire(session.stop(), { stdin: `{"cut off": "${failing}` });
  for (
    const args of [["learn"], ["learn", "--json"], ["lesson", "add", failing, "--why", output], [
      "queue",
      "list",
    ], ["export"]]
  ) {
    const { code, stdout, stderr } = await box.compound(...args);
    assert.equal(code, 0, stderr);
    printed.push(stdout, stderr);
  }

  const files = [
    ...globSync("**", { cwd: box.state }).map((name) => join(box.state, name)),
    join(box.project, ".claude/rules/compound.md"),
  ];
  const stored = files.filter((path) => Deno.statSync(path).isFile).map((path) =>
    Deno.readTextFileSync(path)
  );
  assert.match(printed.join(), /--compressed[^]*Log in with --password=\[secret\]/);
  assert.match(stored.join(), /API_TOKEN=\[secret\]/);
  assert.doesNotMatch([...printed, ...stored].join(), /Zq\dxV7|k9Lmk9Lm/);
});

Deno.test("the hooks' log stays small", async () => {
  await using box = await sandbox();

  for (let n = 0; n < 1000; n++) logHookError(box.root, "call", new Error("x".repeat(5000)));

  const sizes = globSync("hooks.log*", { cwd: box.root }).map((name) =>
    Deno.statSync(join(box.root, name)).size
  );
  assert(sizes.length <= 2 && Math.max(...sizes) < HOOK_LOG_BYTES + 1000, `${sizes}`);
});

Deno.test("the wired hooks mask a password in any script, though their bundles are ASCII", async () => {
  await using box = await installed();
  transcript({ cwd: box.project, session: box.payloads.session })
    .prompt("пароль это walnutgrove").say("Noted.").prompt("密码是walnutgrove").say("Noted.")
    .write(join(box.host, "projects"));

  assert.deepEqual(sound(await box.fire(box.payloads.stop("Noted."))), SILENT);

  assert.equal(count(box, "prompts WHERE text IN ('пароль это [secret]', '密码是[secret]')"), 2);
});
