/**
 * Keeps a store as a release writes it, with what that release printed from it. Run it once for each
 * release that adds a migration: `deno run -A tests/store/released/write.ts [CHECKOUT]`.
 */

import { join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { inCheckout } from "../../support/checkout.ts";
import { fireHooks } from "../../support/fire.ts";
import { payloads } from "../../support/payloads.ts";
import { outputOf } from "../../support/process.ts";
import { sandbox } from "../../support/sandbox.ts";
import { NO_SCRIPT, npmThenPnpm } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";

/** Commands whose output depends on the store alone, and not on the day. */
const READINGS = ["export", "lesson list --json", "queue list --all --json"];

const checkout = resolve(Deno.args[0] ?? inCheckout(""));
await using box = await sandbox();
const [cwd, projects] = [box.project, join(box.host, "projects")];
const compound = async (...args: string[]) =>
  outputOf(await box.run(join(box.home, ".local", "bin", "compound"), args), args.join(" "));
outputOf(
  await box.run(Deno.execPath(), ["run", "-A", `${checkout}/install.ts`, "--yes"]),
  "install",
);

npmThenPnpm({ cwd }).write(projects);
npmThenPnpm({ cwd }).write(projects);
await compound("learn", "--accept");
await compound(
  "lesson",
  "add",
  "Führe 数据 migrations first",
  "--keyword",
  "deploy",
  "--scope",
  "global",
);
await compound("lesson", "add", "Use make -j4", "--tier", "guard", "--command", "make");
const gone = JSON.parse(await compound("lesson", "add", "Gone", "--path", "*.sql", "--json"));
await compound("lesson", "remove", gone.id);

const session = payloads(box);
const closing =
  "All 1,495 tests pass.\n\n★ Skill candidate: Rotate the staging keys before a load test";
transcript({ cwd, session: session.session }).prompt("Deploy it")
  .fails("python x.py", "sh: python: command not found", 127).bash("python3 x.py")
  .tool("Skill", { skill: "tag-release" }, "Launching skill: tag-release")
  .edit("main.ts").say(closing).write(projects);
for (
  const payload of [
    session.sessionStart(),
    session.prompt("Deploy it"),
    session.beforeBash("make"),
    session.failedBash("npm test", NO_SCRIPT),
    session.afterBash("pnpm test"),
    session.stop(closing),
  ]
) await fireHooks(box, payload);

if ((await compound("--help")).includes("forge start")) {
  const name = ["--name", "tag-release"];
  const trigger = ["--trigger", "The tag was wrong again", "--trigger-kind", "user-prompt"];
  Deno.mkdirSync(join(cwd, "tag-release"));
  Deno.writeTextFileSync(
    join(cwd, "tag-release", "SKILL.md"),
    "---\nname: tag-release\ndescription: Tags a release\n---\nTag the last commit.\n",
  );
  await compound("forge", "start", "tag-release", "6", "Tags", ...trigger);
  await compound("forge", "round", "--blocking", "0", "--total", "1");
  await compound("forge", "done", "Clean", "--skill-dir", "tag-release");
  await compound("forge", "apply", ...name, "--outcome", "used", "--evidence", "v2 is right");
  await compound("forge", "verdict", ...name, "--verdict", "WORKED", "--evidence", "It held");
  await compound("forge", "start", "reset-db", "6", "Resets", ...trigger);
}
await compound("learn");

const printed: Record<string, unknown[]> = {};
for (const command of READINGS) {
  const text = await compound(...command.split(" "));
  printed[command] = (command === "export" ? text.trim().split("\n") : [text]).map((each) =>
    JSON.parse(each)
  );
}
const store = new DatabaseSync(join(box.state, "store.db"));
const name = inCheckout(
  `tests/store/released/format-${store.prepare("PRAGMA user_version").get()!.user_version}`,
);
store.close();
Deno.copyFileSync(join(box.state, "store.db"), `${name}.db`);
Deno.writeTextFileSync(`${name}.json`, `${JSON.stringify(printed, null, 2)}\n`);
