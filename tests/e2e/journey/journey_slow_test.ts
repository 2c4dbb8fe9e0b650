import assert from "node:assert/strict";
import { join } from "node:path";
import { inCheckout } from "../../support/checkout.ts";
import { hostBinary, type ModelRequest, runWithModel, say } from "../../support/host/mod.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { journey } from "./journey.ts";

const MAIN = [Deno.execPath(), "run", "-A", "-q", inCheckout("tests/e2e/journey/main.ts")];

function run(box: Sandbox, args: string[], env = {}) {
  return box.run("/usr/bin/env", [...MAIN, "--out", join(box.root, "out"), ...args], { env });
}

/** The word that ends each step's heading. */
function statuses(report: string): string[] {
  return [...report.matchAll(/^## \d+\. .*?: (PASS|FAIL|SKIPPED.*)$/gm)].map((match) => match[1]!);
}

Deno.test("the journey passes all fourteen steps on the real host, each with its decisive line", async () => {
  await using box = await sandbox();

  const { code, stdout, stderr } = await run(box, []);

  assert.equal(stdout, `${join(box.root, "out", "REPORT.md")}\n`, stderr);
  const report = Deno.readTextFileSync(stdout.trim());
  assert.deepEqual(statuses(report), Array(14).fill("PASS"), report);
  assert.equal(report.match(/^> \S/gm)?.length, 14);
  assert.equal(code, 0);
});

Deno.test("with the hooks unwired, the steps that depend on them fail", async () => {
  await using box = await sandbox();
  const only = [1, 2, 3, 4, 5, 6];

  const { results } = await journey(
    { out: join(box.root, "out"), model: "scripted", timeoutSeconds: 120, only },
    ({ number }, { box: { host } }) => {
      if (number === 1) Deno.writeTextFileSync(join(host, "settings.json"), "{}");
    },
  );

  assert.deepEqual(
    only.map((number) => results[number]!.status),
    ["PASS", "FAIL", "PASS", "FAIL", "FAIL", "FAIL"],
  );
});

Deno.test("a skipped step says why, and a folder that is not empty is refused", async () => {
  await using box = await sandbox();

  const { stdout } = await run(box, ["--no-model", "--only", "5,6"]);
  const again = await run(box, ["--no-model"]);

  assert.deepEqual(
    statuses(Deno.readTextFileSync(stdout.trim())).slice(4, 7),
    ["SKIPPED (not in --only)", "SKIPPED (needs Claude Code)", "SKIPPED (needs step 5)"],
  );
  assert.deepEqual([again.code, /is not empty/.test(again.stderr)], [2, true]);
});

Deno.test("--live is refused in CI", async () => {
  await using box = await sandbox();

  const { code, stderr } = await run(box, ["--live"], { CI: "true" });

  assert.deepEqual([code, /spends money/.test(stderr)], [2, true]);
});

Deno.test("--live borrows a login that only the person's own directory has, and says so", async () => {
  await using box = await sandbox();
  const bin = join(box.root, "bin");
  Deno.mkdirSync(bin);
  Deno.symlinkSync(await hostBinary(), join(bin, "claude"));
  Deno.writeTextFileSync(join(box.home, ".claude.json"), '{"primaryApiKey": "not-a-real-key"}');
  const model = ({ text }: ModelRequest) => say(/★ Skill candidate: Rot.*/.exec(text)?.[0] ?? "51");

  const { stdout, stderr } = await runWithModel(
    box,
    [model, model],
    [...MAIN, "--out", join(box.root, "out"), "--live", "--only", "1,5"],
    { env: { ANTHROPIC_API_KEY: undefined, PATH: `${bin}:${box.env.PATH}` } },
  );

  const report = Deno.readTextFileSync(stdout.trim());
  assert.match(report, /^# Journey: 3 PASS, 11 SKIPPED/, report + stderr);
  assert.match(report, /your real identity/);
});
