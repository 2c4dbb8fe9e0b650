import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { inCheckout } from "../../support/checkout.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { transcript } from "../../support/transcripts.ts";

/** util-linux's `script` lends a command a terminal. */
const SCRIPT = "/usr/bin/script";
const ignore = Deno.build.os !== "linux" || !existsSync(SCRIPT);
const KEYS = "q  quit";

/** Runs `learn` over three candidates on a terminal, and presses each key once its cue shows. */
async function learn(box: Sandbox, answers: [cue: string, key: string][]) {
  const story = transcript({ cwd: box.project });
  for (const name of ["aaa", "bbb", "ccc"]) {
    story.fails(`${name} go`, `bash: ${name}: command not found`).bash(`${name}3 go`);
  }
  story.write(join(box.host, "projects"));
  await using child = new Deno.Command(SCRIPT, {
    args: ["-qec", 'stty cols 120 rows 50; "$DENO" run -A -q "$MAIN" learn', "/dev/null"],
    cwd: box.project,
    clearEnv: true,
    env: { ...box.env, NO_COLOR: "1", DENO: Deno.execPath(), MAIN: inCheckout("cli/main.ts") },
    stdin: "piped",
    stdout: "piped",
    signal: AbortSignal.timeout(120_000),
  }).spawn();
  const keyboard = child.stdin.getWriter();
  let screen = "";
  let answered = 0;
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    screen += text;
    const [cue, key] = answers[0] ?? [];
    if (!cue || !screen.includes(cue, answered)) continue;
    answers.shift();
    answered = screen.length;
    await keyboard.write(new TextEncoder().encode(key));
  }
  await keyboard.close();
  const { lessons } = await box.json<{ lessons: { tier: string }[] }>("lesson", "list");
  return { code: (await child.status).code, screen, tiers: lessons.map(({ tier }) => tier) };
}

Deno.test(
  "Enter skips a candidate and goes on, and quitting says where the rest are",
  { ignore },
  async () => {
    await using box = await sandbox();

    const { code, screen, tiers } = await learn(box, [[KEYS, "\r"], [KEYS, "g"], [KEYS, "q"], [
      "Yes",
      "n",
    ]]);

    assert.deepEqual([code, tiers], [0, ["guard"]]);
    assert.match(screen, /See what still waits: compound queue list[^]*later: compound install/);
  },
);

Deno.test(
  "Ctrl-C ends learn with no further question, and keeps the earlier answers",
  { ignore },
  async () => {
    await using box = await sandbox();

    const { code, screen, tiers } = await learn(box, [[KEYS, "a"], [KEYS, "\x03"]]);

    assert.deepEqual([code, tiers], [130, ["reminder"]]);
    assert.doesNotMatch(screen, /installed/);
  },
);
