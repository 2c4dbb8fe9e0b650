/** Each page of a skill or agent is played as a story: its commands run in order, as written. */

import assert from "node:assert/strict";
import { delimiter, dirname, join, relative } from "node:path";
import { isolationFlags } from "../../../lib/host/isolated.ts";
import { shellWord } from "../../../lib/host/wiring.ts";
import { verdictOn } from "../../../lib/learn/lessons/decisions.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { activeForges } from "../../../lib/skills/forge/records.ts";
import { draftOf } from "../../../lib/skills/forge/scratch.ts";
import { readSkillTree } from "../../../lib/skills/skill/tree.ts";
import { learnThemes, writeHistory } from "../../learn/themes/keeping.ts";
import { standInGitHub } from "../../skills/contribute/stand_in_gh.ts";
import { finish, kinds, read, start } from "../../skills/forge/support.ts";
import { pinAs, writeFiles, writeSkill } from "../../skills/skill/support.ts";
import { inCheckout } from "../../support/checkout.ts";
import { type Live, live } from "../../support/live.ts";
import { transcript } from "../../support/transcripts.ts";
import { AGENTS, SKILLS } from "./files.ts";

interface Reader {
  box: Live;
  /** What the placeholders stand for. */
  words: Record<string, string>;
  /** Folders of stand-in programs. */
  path: string[];
  /** Runs the page's next commands, up to the one that starts so. Gives what that one printed. */
  through(start: string): Promise<string>;
}

const SKILL = "tag-release";

const STORIES: Record<string, (reader: Reader) => Promise<void>> = {
  async "skills/compound/SKILL.md"(reader) {
    for (const part of [keepLessons, forgeSkill, repairAndContribute]) await part(reader);
  },

  async "skills/compound-learn/SKILL.md"({ box, words, through }) {
    writeHistory(box);
    const { chore, correction } = await learnThemes(box);
    assert.match(await through("learn --digest"), RegExp(chore.id));
    words.THEME = chore.id;
    assert.match(await through("queue show"), /gh pr view/);
    assert.match(await through("lesson add --dry-run"), /0 occasions/);
    words.OTHER_THEME = correction.id;
    await through("queue merge");
    words.INSTALLED = "installed";
    writeFiles(box.host, { "skills/installed/SKILL.md": "---\ndescription: Reviews\n---\nGo." });
    await through("lesson add --from");
    await through("forge start");
    words.DRAFT = writeSkill(dirname(draftOf(activeForges(box.store)[0]!)));
    assert.match(await through("forge done"), /unreviewed/);
    assert.match(await through("report themes"), /Skill +tag-release/);
  },

  async "skills/skill-forge/SKILL.md"({ box, words, path, through }) {
    path.push(standInClaude(box));
    words.MODE = "create";
    words.SUITE = writeSuite(join(box.project, (await through("eval new")).trim()));
    words.DRAFT = writeSkill(box.project);
    await through("eval compare");
    assert.match(read(dirname(words.SUITE), "results/report.md"), /tag-release/);
    const wishes = { skillDir: words.DRAFT, report: join(dirname(words.SUITE), "results") };
    const { installed } = finish(box.workspace, start(box.workspace, SKILL), wishes);
    assert.equal(installed?.evaluation, "adopt_candidate_for_selected_cases");
  },

  async "agents/forge-builder.md"({ box, words, through }) {
    const [, suite] = /```json\n([^]*?)```/.exec(read(inCheckout("agents/forge-builder.md")))!;
    words.DIR = writeSkill(box.project, { "evals/suite.json": suite! });
    assert.equal(readSuite(join(words.DIR, "evals/suite.json")).skill, SKILL);
    await through("skill check");
  },
};

async function keepLessons({ box, words, through }: Reader): Promise<void> {
  assert.match(await through("lesson why"), /make db-up/);
  assert.match(await through("lesson add --dry-run"), /Nothing was kept/);
  for (const _ of [1, 2]) {
    transcript({ cwd: box.project }).prompt("Go")
      .fails("python a.py", "bash: python: command not found").bash("python3 a.py", "ok")
      .fails("pip install x", "bash: pip: command not found").bash("pip3 install x", "ok")
      .write(box.projects);
  }
  const [first, second] = await box.learn();
  Object.assign(words, { ID: first!.id, OTHER_ID: second!.id, LESSON: first!.id });
  assert.match(await through("queue list"), /python3/);
  await through("queue decline");
  assert.deepEqual([first, second].map((one) => verdictOn(box.store, one!.id)), [
    "accepted",
    "declined",
  ]);
}

async function forgeSkill({ box, words, path, through }: Reader): Promise<void> {
  path.push(standInClaude(box));
  await through("forge start");
  words.DRAFT = writeSkill(dirname(draftOf(activeForges(box.store)[0]!)));
  assert.match(await through("skill probe"), /verified/);
  await through("forge verdict");
  assert.match(read(box.project, ".claude/skills", SKILL, "evals/routing.json"), /verified/);

  start(box.workspace, "harder");
  for (const count of ["4", "2"]) {
    await box.json("forge", "round", "--blocking", count, "--total", count);
  }
  await through("forge escalate --converging");
  await box.json("forge", "round", "--blocking=2", "--total=2");
  await through("forge fail");
  assert.deepEqual(kinds(box.workspace).slice(-3), ["round", "escalate", "fail"]);
}

async function repairAndContribute({ box, words, path, through }: Reader): Promise<void> {
  await through("skill retire");
  assert.deepEqual(kinds(box.workspace).slice(-2), ["verdict", "retire"]);

  path.push((await standInGitHub(box, {})).bin);
  words["OWNER/REPO"] = "acme/skills";
  const forge = start(box.workspace, SKILL);
  pinAs(writeSkill(forge.directory), "verified");
  finish(box.workspace, forge);
  assert.match(await through("report skills"), /unreviewed[^]*Used since/);
  assert.match(await through("skill contribute"), /^Would /m);
}

/** The commands on a page, in a block or in a sentence, without the program's name. */
function commandsIn(page: string): string[] {
  const shown = read(inCheckout(page)).matchAll(/^ *compound (.*)|`compound\s([^`]*)`/gm);
  return Array.from(shown, ([, line, inline]) => line ?? inline!.replace(/\s+/g, " "));
}

function writeSuite(path: string): string {
  const expectations = [{ kind: "json_equals", path: "out.json", value: 1 }];
  const one = { id: "one", source: "observed", plane: "execution", category: "core" };
  const cases = [{ ...one, critical: true, prompt: "Write the version.", expectations }];
  Deno.writeTextFileSync(path, JSON.stringify({ version: 1, skill: SKILL, mode: "create", cases }));
  return path;
}

/** A host that picks the skill when it should, and does the task only with it. The real one is tested with `eval`. */
function standInClaude(box: Live): string {
  const all = { settingsFile: "", extraFolder: "", plugin: "", model: "", dollars: 1 };
  const echo = (type: string, ...content: object[]) =>
    `echo '${JSON.stringify({ type, message: { model: "stand-in", content } })}'`;
  const result = { type: "result", result: "Done.", num_turns: 1, total_cost_usd: 0 };
  return writeFiles(join(box.root, "bin"), {
    claude: `#!/bin/sh
case "$*" in
  --help) exec echo ${
      isolationFlags({ ...all, mayWrite: true }).map((flag) => flag.replace(/=.*/, "")).join(" ")
    } ;;
  --version) exec echo 2.1.358 ;;
esac
case "$(cat)" in
  *"Tag it"*) echo 1 >out.json ;;
  *"ut a version"*)
    ${echo("assistant", { type: "tool_use", id: "1", name: "Skill", input: { skill: SKILL } })}
    ${echo("user", { type: "tool_result", tool_use_id: "1" })} ;;
esac
${echo("assistant", { type: "text", text: "Done." })}
echo '${JSON.stringify(result)}'
`,
  });
}

Deno.test("every page that shows a command has a story", () => {
  const files = [
    ...SKILLS.flatMap(({ folder }) => readSkillTree(folder).map(({ path }) => join(folder, path))),
    ...AGENTS.map(({ file }) => file),
  ];
  const pages = files.map((file) => relative(inCheckout("."), file));
  assert.deepEqual(
    pages.filter((page) => commandsIn(page).length > 0).sort(),
    Object.keys(STORIES).sort(),
  );
});

for (const [page, story] of Object.entries(STORIES)) {
  Deno.test(`every command in ${page} runs as shown`, async () => {
    await using box = await live();
    const left = commandsIn(page);
    const words: Reader["words"] = { NAME: SKILL };
    const path: string[] = [];

    async function through(last: string): Promise<string> {
      const command = left.shift() ?? assert.fail(`The page does not show ${last}`);
      const filled = command.replace(
        /(?<= )[A-Z_/]+(?= |$)/g,
        (word) => word in words ? shellWord(words[word]!) : word,
      );
      // No page shows `--yes`. It is added here as the agent adds it, once the person has agreed.
      assert.doesNotMatch(command, /--yes/);
      const agreed = /^(?:skill probe|eval compare)/.test(command) ? " --yes" : "";
      const line = `exec "$0" run -A -q "$1" ${filled}${agreed}`;
      const env = { PATH: [...path, box.env.PATH].join(delimiter) };
      const ran = await box.run("sh", ["-c", line, Deno.execPath(), inCheckout("cli/main.ts")], {
        env,
      });
      assert.equal(ran.code, 0, `${filled}\n${ran.stdout}${ran.stderr}`);
      return command.startsWith(last) ? ran.stdout : await through(last);
    }

    await story({ box, words, path, through });
    assert.deepEqual(left, []);
  });
}
