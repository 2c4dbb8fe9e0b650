import assert from "node:assert/strict";
import { join } from "node:path";
import type { SkillsReport } from "../../lib/report/skills.ts";
import { put, settingsOf } from "../setup/install/support.ts";
import { prebuilt } from "../support/built_release.ts";
import { canConfine } from "../support/confine.ts";
import { bash, call, runHost, type Turn } from "../support/host/mod.ts";
import { sandbox } from "../support/sandbox.ts";

const BODY = "Tag the commit that changed the changelog.";
const SKILL = `---\nname: tag-release\ndescription: Tags a release\n---\n${BODY}\n`;
const REMEDY = /merge "sandbox": (\{.*?\}) into .* covers `(\S+) …`/;

/** The agent writes the draft where `forge start` said, and finishes. */
function forging(word: string): Turn[] {
  return [
    bash(`${word} forge start tag-release 6 Tags --trigger "Wrong tag" --trigger-kind user-prompt`),
    (request) =>
      call("Write", {
        file_path: `${request.capture(/ draft {2,}(\S+)/)}/SKILL.md`,
        content: SKILL,
      }),
    bash(`${word} forge round --blocking 0 --total 0`),
    bash(`${word} forge done "Clean at once"`),
  ];
}

Deno.test("with the real host's sandbox on, what compound prints gets a forge finished", async (t) => {
  await using trial = await sandbox();
  const ignore = !await canConfine(trial);

  for (const isOnPath of [true, false]) {
    const name = `with the launcher ${isOnPath ? "on" : "off"} PATH`;
    await t.step({ name, ignore, fn: () => forgeInSandbox(isOnPath) });
  }
});

async function forgeInSandbox(isOnPath: boolean): Promise<void> {
  await using box = await sandbox();
  if (isOnPath) box.env.PATH = `${join(box.home, ".local", "bin")}:${box.env.PATH}`;
  put(settingsOf(box), '{"sandbox": {"enabled": true, "allowUnsandboxedCommands": false}}');
  const installer = ["run", "-A", await prebuilt(), "install"];
  const [remedy, setting, word] = REMEDY.exec((await box.run(Deno.execPath(), installer)).stderr)!;
  assert.equal(word, isOnPath ? "compound" : "~/.local/bin/compound");

  const refused = await runHost(box, [bash(`${word} lesson list`), bash(`${word} doctor`)]);
  assert(refused.request(1).latest.includes("readonly database"));
  assert(refused.request(1).latest.includes(remedy));
  assert(refused.request(2).latest.replace(/\s+/g, " ").includes(remedy));
  assert.doesNotMatch(refused.request(2).latest, /FAIL|WARN +settings/);

  const settings = JSON.parse(Deno.readTextFileSync(settingsOf(box)));
  Object.assign(settings.sandbox, JSON.parse(setting!));
  put(settingsOf(box), JSON.stringify(settings));
  assert.doesNotMatch((await box.compound("doctor")).stdout, /WARN +sandbox/);

  // Outside the sandbox a command meets the usual permission check.
  const free = `${word} lesson add "Push to main" --command "git push"`;
  const unasked = await runHost(box, [bash(`${word} lesson list`), bash(free)], {
    allowedTools: [],
  });
  assert(unasked.request(1).latest.includes("No lesson"));
  assert.deepEqual(unasked.result.permission_denials.map((each) => each.tool_input.command), [
    free,
  ]);

  const forge = await runHost(box, forging(word!));
  assert.match(forge.request(4).latest, /Installed "tag-release"/);
  const used = await runHost(box, [
    bash("touch ~/outside"),
    call("Skill", { skill: "tag-release" }),
    bash(`${word} forge apply --name tag-release --outcome used --evidence "v2 is right"`),
    bash(`${word} forge verdict --name tag-release --verdict WORKED --evidence "It held"`),
  ]);
  assert.match(used.request(1).latest, /Read-only file system/);
  assert(used.request(2).contains(BODY));
  const { forged } = await box.json<SkillsReport>("report", "skills");
  assert.deepEqual(forged.map(({ worked }) => worked?.verdict), ["WORKED"]);
}
