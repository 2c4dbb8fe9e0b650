/** Runs every command that has `--json`, on data that fills its lists, and notes the fields printed. */

import { cpSync } from "node:fs";
import { delimiter, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { DAY_MS } from "../../lib/base/limits.ts";
import { shellWord } from "../../lib/host/wiring.ts";
import { storePath } from "../../lib/store/open.ts";
import { advises, hostOnPath } from "../learn/review/support.ts";
import { launcherOf } from "../setup/install/support.ts";
import { overwrite } from "../setup/repair/damage.ts";
import { standInGitHub } from "../skills/contribute/stand_in_gh.ts";
import { unlock, writeFiles, writeSkill } from "../skills/skill/support.ts";
import { inCheckout } from "../support/checkout.ts";
import { fireHooks } from "../support/fire.ts";
import { hostBinary, runWithModel, say } from "../support/host/mod.ts";
import { payloads } from "../support/payloads.ts";
import { type Finished, outputOf } from "../support/process.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { NO_SCRIPT, npmThenPnpm } from "../support/stories.ts";
import { transcript } from "../support/transcripts.ts";
import { listFields } from "./surface.ts";

interface Tour {
  box: Sandbox;
  /** Runs a command that has no JSON to give, and returns what it printed. */
  plain(line: string): Promise<string>;
  /** Runs a command with `--json`. No word of `flags` may hold a space. */
  json<Output>(command: string, flags?: string, runner?: Runner): Promise<Output>;
}

type Runner = (args: string[]) => Promise<Finished>;

/** The fields that each command prints, in a sandbox whose `compound` is the version installed there. */
export async function listJsonFields(box: Sandbox): Promise<Record<string, string[]>> {
  const fields: Record<string, string[]> = {};
  const tour: Tour = {
    box,
    plain: async (line) => outputOf(await box.compound(...line.split(" ")), line).trim(),
    async json(command, flags = "", runner = (args) => box.compound(...args)) {
      const { stdout, stderr } = await runner(`${command} ${flags} --json`.split(/ +/));
      if (!stdout) throw new Error(`compound ${command} ${flags} printed nothing\n${stderr}`);
      const output = JSON.parse(stdout);
      fields[command] = [...new Set([...fields[command] ?? [], ...listFields(output)])];
      return output;
    },
  };
  for (const part of [queue, lessons, evaluation, skills, forges, reports, upkeep]) {
    await part(tour);
  }
  return fields;
}

async function queue({ box, json }: Tour): Promise<void> {
  const [cwd, projects] = [box.project, join(box.host, "projects")];
  for (const _ of [1, 2, 3]) npmThenPnpm({ cwd }).write(projects);
  for (const _ of [1, 2]) {
    transcript({ cwd }).prompt("Run it")
      .fails("python x.py", "sh: python: command not found", 127).bash("python3 x.py")
      .tool("Skill", { skill: "tag-release" }, "Launching skill: tag-release").write(projects);
  }
  transcript({ cwd }).refused("git push --force", "Never force a push").write(projects);
  await json("learn");
  await json("learn", "--sample");
  await json("replay", "--learn all --guards");
  const { candidates } = await json<{ candidates: { id: string }[] }>("queue list");
  await json("queue review", "--dry-run");
  const { env } = await hostOnPath(box);
  const side = [advises({ verdict: "keep", reason: "Right.", quote: "ok: pnpm test" })];
  await json(
    "queue review",
    "--yes",
    (args) => runWithModel(box, { main: [], side }, [launcherOf(box), ...args], { env }),
  );
  await json("queue list", "--all");
  await json("queue accept", candidates[0]!.id);
  await json("learn", "--accept");
  await json("queue prune", "--older-than 0h");
  await json("queue stats");
}

async function lessons({ box, json, plain }: Tour): Promise<void> {
  const triggers = "--command make --error oops --tool Bash --keyword deploy --path *.sql";
  const { id } = await json<{ id: string }>("lesson add", `Parallel ${triggers} --why Slow`);
  await json("lesson edit", `${id} --text Faster --fix gmake`);
  await json("lesson move", `${id} --tier guard --force`);
  await plain("config set gates.doc block");
  writeFiles(box.project, { "main.ts": "export {};\n" });
  const session = payloads(box);
  const closing = "All 1,495 tests pass.";
  transcript({ cwd: box.project, session: session.session }).prompt("Ship it").edit("main.ts")
    .say(closing).write(join(box.host, "projects"));
  for (
    const payload of [
      session.sessionStart(),
      session.beforeBash("make"),
      session.afterBash("gmake"),
      session.beforeBash("npm test"),
      session.failedBash("npm test", NO_SCRIPT),
      session.afterBash("pnpm test"),
      session.stop(closing),
    ]
  ) await fireHooks(box, payload);
  await json("lesson why", "--command make");
  await json("lesson show", id);
  const all = await json<{ lessons: { id: string }[] }>("lesson list");
  await json("lesson show", all.lessons.find((lesson) => lesson.id !== id)!.id);
  await json("lesson share", id);
  writeFiles(box.project, { ".claude/lessons/broken.md": "---\n[\n---\n" });
  await json("lesson test");
  await json("sync");
}

async function evaluation({ box, json, plain }: Tour): Promise<void> {
  for (const example of ["create", "optimize"]) {
    const filter = (path: string) => !/(results|exported)$/.test(path);
    const [from, to] = [inCheckout(`examples/${example}`), join(box.project, example)];
    cpSync(from, to, { recursive: true, filter });
  }
  await json("eval new", "totals");
  await json(
    "eval compare",
    "optimize --candidate optimize/candidate --baseline optimize/baseline",
  );
  await json(
    "eval compare",
    "create --candidate create/candidate --sealed-suite create/suite.sealed.json",
  );
  const run = (arm: string) =>
    plain(
      `eval run --suite optimize --configuration ${arm} --skill-root optimize/${arm} --runs-dir r`,
    );
  const runs = `--run ${await run("baseline")} --run ${await run("candidate")}`;
  await json("eval score", `--suite optimize ${runs} --output-dir report`);
  await json("eval export", "create --output-dir create/candidate/evals/exported");
}

async function skills({ box, json }: Tour): Promise<void> {
  const folder = writeSkill(join(box.project, ".claude/skills"));
  writeFiles(box.project, { "bad/SKILL.md": "---\n[\n---\n" });
  await json("skill check", `${folder} bad`);
  await json("skill package", `--source ${folder} --host plugin --output out --manifest out.json`);
  await json("skill verify", "--candidate out --manifest out.json --output receipt.json");
  unlock(box.project);

  const { bin } = await standInGitHub(box, {});
  const withGh: Runner = (args) =>
    box.compoundWith({ env: { PATH: bin + delimiter + box.env.PATH } }, ...args);
  for (const flags of ["", "--allow-unprobed --dry-run", "--allow-unprobed"]) {
    await json("skill contribute", `tag-release --upstream acme/skills ${flags}`, withGh);
  }

  // The host answers the first of the probe's 18 attempts, and the others get a copy.
  const [host, answer] = [await hostBinary(), join(box.root, "answer")].map(shellWord);
  const once = `[ -f ${answer} ] || ${host} "$@" >${answer}; exec cat ${answer}`;
  const { env } = await hostOnPath(box, `case "$*" in *stream-json*) ${once};; esac`);
  await json(
    "skill probe",
    `${folder} --jobs 1 --yes`,
    (args) => runWithModel(box, [say("Done.")], [launcherOf(box), ...args], { env }),
  );
  await json("skill retire", "tag-release --why Old");
}

async function forges({ box, json }: Tour): Promise<void> {
  const start = (name: string) =>
    json("forge start", `${name} 6 Tags --trigger Again --trigger-kind user-prompt`);
  writeSkill(box.project);
  await start("tag-release");
  await json("forge step", "2 drafting");
  for (const blocking of [2, 1]) {
    await json("forge round", `--blocking ${blocking} --total 3 --subsystems 1 --shapes 1`);
  }
  await json("forge escalate", "--converging");
  await json("forge show", "--full");
  await json("forge round", "--blocking 0 --total 1");
  await json("forge done", "Clean --skill-dir tag-release");
  await json("forge pending");
  await json("forge install", "tag-release --scope global");
  await json("forge apply", "--name tag-release --outcome used --evidence Pushed");
  await json("forge verdict", "--name tag-release --verdict WORKED --evidence Held");
  await json("forge show", "--name tag-release --full");
  await start("failed");
  await json("forge fail", "Hard");
  await start("cleared");
  await json("forge clear", "--name cleared");
  await start("idle");
  await json("forge list");
  {
    using database = new DatabaseSync(storePath(box.state));
    database.exec(`UPDATE forges SET updated = updated - ${DAY_MS} WHERE name = 'idle'`);
  }
  await json("forge reap");
}

async function reports({ json }: Tour): Promise<void> {
  for (const name of ["", " lessons", " skills", " forges", " gates", " usage", " context"]) {
    await json(`report${name}`);
    await json(`report${name}`, "--sample");
  }
}

async function upkeep({ box, json, plain }: Tour): Promise<void> {
  await json("config list");
  await json("config get", "gates.doc");
  await json("config snippet", "--frugal");
  await json("doctor");
  await plain("export all.jsonl");
  await json("import", "all.jsonl");
  overwrite(storePath(box.state), 0, 100);
  await json("repair");
}
