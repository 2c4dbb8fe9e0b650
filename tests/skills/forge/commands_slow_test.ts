import assert from "node:assert/strict";
import { join } from "node:path";
import { checkForges } from "../../../lib/setup/doctor/activity.ts";
import { checkListing, checkSkills } from "../../../lib/setup/doctor/content.ts";
import { rowsOf } from "../../../lib/skills/forge/ledger.ts";
import { inCheckout } from "../../support/checkout.ts";
import { bash, call, runHost, say } from "../../support/host/mod.ts";
import { type Live, live } from "../../support/live.ts";
import { drafted, kinds, launchIn, makeIdle, read, skillText, start, write } from "./support.ts";

function patient(box: Live) {
  return { home: box.workspace.home, launch: launchIn(box), scratch: box.root };
}

Deno.test("every command in the manual runs as shown", async () => {
  await using box = await live();
  const blocks = read(inCheckout("docs/forging.md")).matchAll(/^```sh\n([^]*?)^```/gm);
  const main = `"${Deno.execPath()}" run -A -q "${inCheckout("cli/main.ts")}"`;
  const script = [`compound() { ${main} "$@"; }`, ...Array.from(blocks, ([, block]) => block)];

  const { code, stderr } = await box.run("sh", ["-ec", script.join("\n")]);

  assert.equal(code, 0, stderr);
  assert.match(stderr, /^warning: No session has been seen to run "tag-release".*\n$/);
  assert.deepEqual(
    kinds(box.workspace),
    ["start", "round", "round", "escalate", "done", "apply", "verdict", "retire", "install"],
  );
});

Deno.test("list and show withhold the case from dispatched agents, and no secret is kept", async () => {
  await using box = await live();
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const env = { CLAUDE_CODE_SESSION_ID: "mine", COMPOUND_FORGE: "tag" };
  const run = (...args: string[]) => box.compoundWith({ env }, "forge", ...args);
  makeIdle(box.workspace, start(box.workspace, "other"), 3_000_000);

  const started = await run("start", "tag", "6", secret, "--trigger", `the real case\n${secret}`);

  assert.match(started.stderr, /no --trigger-kind.*unrecorded/);
  assert.equal(rowsOf(box.store, ["start"]).at(-1)!.session, "mine");
  const [list, show, json, full] = await Promise.all(
    [run("list"), run("show"), run("show", "--json"), run("show", "--full", "--json")],
  );
  assert.match(list.stdout, /other +step 0\/6 +rounds 0\/2 +idle 50m/);
  assert.match(show.stdout, /withheld\. --full/);
  for (const { stdout } of [list, show, json]) {
    assert(![box.project, "the real case", secret].some((text) => stdout.includes(text)), stdout);
  }
  assert.match(JSON.parse(full.stdout).trigger, /^the real case\n/);
  assert(!JSON.stringify(rowsOf(box.store, ["start"])).includes(secret));
});

Deno.test("with too many skills, doctor and done both say so", async () => {
  await using box = await live();
  const description = "Use when the moon is full. ".repeat(11);
  assert.equal(checkListing(patient(box))[0]!.status, "PASS");
  for (let count = 0; count < 100; count++) {
    write(join(box.host, `skills/s${count}/SKILL.md`), `---\ndescription: ${description}\n---\n`);
  }
  drafted(box.workspace);

  const { code, stdout, stderr } = await box.compound("forge", "done", "Clean");

  assert.equal(code, 0);
  assert.match(stdout, /^Installed "tag".*\/reload-skills.*forge apply --name tag --outcome/s);
  assert.match(stderr, /over its budget.*SLASH_COMMAND_TOOL_CHAR_BUDGET/);
  assert.match(checkListing(patient(box))[0]!.message, /over its budget/);
});

Deno.test("doctor names each skill that has lost its description, and no sound one", async () => {
  await using box = await live();
  const sound = skillText("any");
  const files = {
    "bad-empty": "",
    "bad-huge": sound + "word\n".repeat(250_000),
    "bad-late": `\n${sound}`,
    "bad-misspelt": sound.replace("description", "descripton"),
    "bad-utf16": new Uint8Array(Uint16Array.from(`\uFEFF${sound}`, (c) => c.charCodeAt(0)).buffer),
    "by-hand": "---\ndisable-model-invocation: true\n---\nDeploy.\n",
    windows: `\uFEFF${sound.replaceAll("\n", "\r\n")}`,
  };
  const skills = join(box.host, "skills");
  for (const [name, text] of Object.entries(files)) write(join(skills, name, "SKILL.md"), text);
  Deno.symlinkSync(join(skills, "windows"), join(skills, "linked"));
  Deno.symlinkSync(join(box.root, "gone"), join(skills, "bad-link"));

  const named = checkSkills(patient(box)).map(({ message }) =>
    /skills\/([\w-]+)/.exec(message)?.[1]
  );

  assert.deepEqual(named.sort(), [
    "bad-empty",
    "bad-huge",
    "bad-late",
    "bad-link",
    "bad-misspelt",
    "bad-utf16",
  ]);
});

Deno.test("doctor names a stale forge, and leaves it open", async () => {
  await using box = await live();
  const forge = start(box.workspace);
  assert.equal(checkForges(patient(box))[0]!.status, "PASS");
  makeIdle(box.workspace, forge);

  const [{ status, message, remedy } = {}] = checkForges(patient(box));

  assert.match(`${status} ${message} ${remedy}`, /^WARN The forge "tag" is stale.*forge reap/);
  assert.deepEqual(kinds(box.workspace), ["start"]);
});

Deno.test("on the real host an agent writes its draft unasked, as it could nowhere else", async () => {
  await using box = await live();
  const main = `"${Deno.execPath()}" run -A -q "${inCheckout("cli/main.ts")}"`;
  const content = skillText("tag");
  const elsewhere = [box.env.TMPDIR!, box.state, join(box.project, ".git")]
    .map((folder) => join(folder, "tag/SKILL.md"));

  const run = await runHost(box, [
    bash(`${main} forge start tag 6 "Tag a release" --json`),
    (request) => {
      const file_path = `${request.capture(/"draft": "(.*?)"/)}/SKILL.md`;
      return call("Write", { file_path, content });
    },
    ...elsewhere.map((file_path) => call("Write", { file_path, content })),
    bash(`${main} forge done Clean`),
    say("Forged."),
  ], { allowedTools: ["Bash"], args: ["--permission-mode", "acceptEdits"] });

  const denied = run.result.permission_denials.map(({ tool_input }) => tool_input.file_path);
  assert.deepEqual(denied, elsewhere);
  assert.equal(read(box.project, ".claude/skills/tag/SKILL.md"), content);
  assert.equal(rowsOf(box.store, ["start"])[0]!.session, run.session);
});
