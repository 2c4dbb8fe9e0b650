import assert from "node:assert/strict";
import { join } from "node:path";
import {
  CHORE,
  CORRECTION,
  NEW_WORDINGS,
  UNRELATED,
  writeHistory,
} from "../learn/themes/keeping.ts";
import { read, write, writeSkill } from "../skills/forge/support.ts";
import { bash, call, type HostRun, runHost, say } from "../support/host/mod.ts";
import { installed } from "../support/installed.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";

interface Learned {
  themes: { id: string; text: string; sessions: number; proposed: boolean }[];
}

async function themeOf(box: Sandbox, wordings: string[], ...flags: string[]) {
  const { themes } = await box.json<Learned>("learn", ...flags);
  const theme = themes.find(({ text }) => wordings.includes(text));
  assert(theme?.proposed, JSON.stringify(themes));
  return theme;
}

const hookText = ({ requests }: HostRun) =>
  requests[0]!.text.match(/hook (?:additional context|error|success).*/g) ?? [];

Deno.test("on the real host, a chore in three wordings becomes a skill that a fourth wording brings up", async () => {
  await using box = await installed();
  for (const prompt of CHORE.slice(0, 3)) {
    await runHost(box, [bash("cksum README.md"), say("Done.")], { prompt });
  }
  const { id, sessions } = await themeOf(box, CHORE);
  assert.equal(sessions, 3);
  const noticed = await runHost(box, [say("Done.")], {
    prompt: CHORE[3],
    args: ["--output-format=stream-json", "--verbose", "--include-hook-events"],
  });
  assert.match(noticed.stdout, /you have typed something like/);
  assert(!noticed.request(0).contains("you have typed"));

  const { draft, brief } = await box.json<Record<"draft" | "brief", string>>(
    ...["forge", "start", "address-review", "--from", id],
  );
  assert.match(read(brief), /cksum README\.md/);
  writeSkill(draft, "address-review", "Sum the README first.");
  assert.equal((await box.compound("skill", "check", draft, "--strict")).code, 0);
  assert.match(
    (await box.compound("forge", "done")).stdout,
    /evals\/, since .* your own prompts[^]*Review: unreviewed.\nThese checks are optional/,
  );

  const script = [call("Skill", { skill: "address-review" }), say("Done.")];
  const fourth = await runHost(box, script, { prompt: NEW_WORDINGS.chore });
  assert.match(hookText(fourth).join("\n"), /^[^\n]*use the skill "address-review"\.$/);
  assert(fourth.request(1).contains("Sum the README first."));
  assert.deepEqual(hookText(await runHost(box, [say("Done.")], { prompt: UNRELATED })), []);

  const { stdout } = await box.compound("report");
  assert.match(stdout, /^Summary\n.*\n\nTyped per session.*\n".*review.* 1\.00 +0\.50 +1 of 1\n/);
  const { deliveries } = await box.json<{ deliveries: { outcome: string }[] }>(
    "lesson",
    "show",
    id,
  );
  assert.deepEqual(deliveries.map(({ outcome }) => outcome), ["followed"]);
});

Deno.test("on the real host, a correction in three wordings becomes a rule that a fourth brings up", async () => {
  await using box = await installed();
  for (const [n, prompt] of CORRECTION.entries()) {
    const edit = call("Write", {
      file_path: join(box.project, `v${n}/client.gen.ts`),
      content: "",
    });
    const { session } = await runHost(box, [edit, say("Done.")], { prompt: `task${n}x` });
    await runHost(box, [say("Sorry.")], { prompt, args: ["--resume", session] });
  }
  const { id } = await themeOf(box, CORRECTION);

  await box.json("lesson", "add", "Run make generate instead", "--from", id);

  const fourth = await runHost(box, [say("Sorry.")], { prompt: NEW_WORDINGS.correction });
  assert.match(hookText(fourth).join("\n"), /^[^\n]*: Run make generate instead$/);
  assert.deepEqual(hookText(await runHost(box, [say("Done.")], { prompt: UNRELATED })), []);
});

Deno.test("a theme from another machine's transcripts is kept for this project", async () => {
  await using box = await sandbox();
  const projects = join(box.root, "copied");
  writeHistory({ project: "/gone/shop", projects });
  const { id } = await themeOf(box, CORRECTION, "--transcripts", projects);

  const added = await box.compound("lesson", "add", "Run make generate", "--from", id.slice(0, 6));

  assert.match(added.stderr, /\/gone\/shop, which does not exist/);
  const why = await box.json<{ fires: unknown[] }>(
    "lesson",
    "why",
    "--prompt",
    NEW_WORDINGS.correction,
  );
  assert.equal(why.fires.length, 1);
  const { kept } = await box.json<{ kept: { before: { prompts: number } }[] }>(
    ...["report", "themes", "--transcripts", projects],
  );
  assert.deepEqual(kept.map(({ before }) => before.prompts), [3]);
});

Deno.test("an installed skill is tied to a theme, and shared it fires for a teammate with no prompt in the file", async () => {
  await using box = await sandbox();
  await using teammate = await installed();
  writeHistory({ project: box.project, projects: join(box.host, "projects") });
  const skills = join(box.project, ".claude/skills");
  writeSkill(join(skills, "fix-pr"), "fix-pr");
  write(join(skills, "manual/SKILL.md"), "---\ndisable-model-invocation: true\n---\nGo.\n");
  const { id } = await themeOf(box, CHORE);
  const tie = (skill: string) => box.compound("lesson", "add", "--from", id, "--skill", skill);

  assert.match((await tie("fixpr")).stderr, /No skill named "fixpr".*\n.*"fix-pr"/);
  assert.match((await tie("manual")).stderr, /Only you can invoke "manual"/);
  assert.equal((await tie("/fix-pr")).code, 0);
  const { file } = await box.json<{ file: string }>("lesson", "share", id);

  assert.doesNotMatch(read(file), /addre|revie|comme/i);
  write(join(teammate.project, ".claude/lessons/fix-pr.md"), read(file));
  await teammate.fire(teammate.payloads.sessionStart());
  const { context } = await teammate.fire(teammate.payloads.prompt(NEW_WORDINGS.chore));
  assert.match(context!, /use the skill "fix-pr"/);
});

Deno.test("the summary, which the agent may run unasked, quotes no prompt of another project to it", async () => {
  await using box = await sandbox();
  const other = await box.repository("other");
  writeHistory({ project: other, projects: join(box.host, "projects") });
  const [chore, correction] = [await themeOf(box, CHORE), await themeOf(box, CORRECTION)];
  await box.json("lesson", "add", "Reply first", "--from", chore.id, "--scope", "global");
  await box.json("lesson", "add", "Run make generate", "--from", correction.id);
  async function quoted(): Promise<boolean[]> {
    const { stdout } = await box.compound("report", "--json");
    return [chore, correction].map(({ text }) => stdout.includes(text));
  }

  assert.deepEqual(await quoted(), [true, true]);
  box.env.CLAUDECODE = "1";
  assert.deepEqual(await quoted(), [false, false]);
});

Deno.test("a theme's lesson fires after an export and an import", async () => {
  await using box = await sandbox();
  await using other = await sandbox();
  writeHistory({ project: box.project, projects: join(box.host, "projects") });
  const { id } = await themeOf(box, CORRECTION);
  await box.json("lesson", "add", "Run make generate", "--from", id, "--scope", "global");
  const file = write(join(other.root, "export.jsonl"), (await box.compound("export")).stdout);

  await other.json("import", file);

  const why = ["lesson", "why", "--prompt", NEW_WORDINGS.correction];
  assert.equal((await other.json<{ fires: unknown[] }>(...why)).fires.length, 1);
});
