import assert from "node:assert/strict";
import { isTyped } from "../../../lib/host/tools.ts";
import { findEvidence } from "../../../lib/learn/sources/sources.ts";
import { evidenceIn, fails, indexed, lessonsIn, ROOT, type Step, works } from "./story.ts";

const NO_NPM = fails("npm test", "sh: 1: npm: not found", 127);

function pushFails(branch: string): Step {
  return fails("git push", [
    `fatal: The current branch ${branch} has no upstream branch.`,
    `    git push --set-upstream origin ${branch}`,
  ], 128);
}

Deno.test("three failures that differ in their branch make one lesson, which matches a fourth", () => {
  const evidence = ["cart", "feat/SHOP-12", "fix-4f2a91c"].flatMap((branch) =>
    evidenceIn(pushFails(branch), works(`git push -u origin ${branch}`))
  );
  const [fourth] = indexed(pushFails("release/2.1"));

  assert.equal(evidence.length, 3);
  assert.equal(new Set(evidence.map(({ proposal }) => proposal.text)).size, 1);
  for (const { candidate } of evidence) assert.equal(candidate, fourth?.failure?.signature);
});

Deno.test("a fix is worded the same, whatever file, number and other flags it was found with", () => {
  const lessons = [["12", "a/b.md", ""], ["3051", "notes.txt", " --yes"]].flatMap((
    [id, file, flag],
  ) =>
    lessonsIn(
      fails(`shopctl import ${id} ${file}${flag} --dry`, "error: unknown option '--dry'"),
      works(`shopctl import ${id} ${file}${flag} --preview`),
    )
  );

  const lesson = "`shopctl import --dry` fails with \"unknown option '--dry'\". " +
    "Use `shopctl import <n> <path> --preview` instead.";
  assert.deepEqual(lessons, [lesson, lesson]);
});

Deno.test("evidence names both calls, and counts the calls between them", () => {
  const calls = indexed(NO_NPM, works("ls"), works("cat package.json"), works("pnpm test"));

  const found = findEvidence(calls).map(({ call, recovery, cost }) => [call, recovery, cost]);
  assert.deepEqual(found, [[calls[0]?.id, calls[3]?.id, 3]]);
});

Deno.test("a success after much other work is no recovery", () => {
  const otherWork = ["a", "b", "c", "d", "e", "f"].map((name) => works(`make ${name}`));

  assert.equal(lessonsIn(NO_NPM, ...otherWork.slice(1), works("pnpm test")).length, 1);
  assert.deepEqual(lessonsIn(NO_NPM, ...otherWork, works("pnpm test")), []);
});

Deno.test("another agent's success is no recovery", () => {
  const [failure, success] = indexed(NO_NPM, works("pnpm test"));

  assert.deepEqual(findEvidence([failure!, { ...success!, agent: "other" }]), []);
});

Deno.test("what the error advises beats a way round that was found first", () => {
  const [found] = evidenceIn(
    pushFails("cart"),
    works("GIT_TRACE=1 git push origin cart"),
    works("git push --set-upstream origin cart"),
  );

  assert.equal(found?.proposal.fix, "git push --set-upstream origin <branch>");
});

Deno.test("a fix does not depend on where the project is checked out", () => {
  const [found] = evidenceIn(
    fails("pytest", "bash: pytest: command not found", 127),
    works(`${ROOT}/.venv/bin/pytest`),
  );

  assert.equal(found?.proposal.fix, ".venv/bin/pytest");
});

Deno.test("a lesson about the order of arguments has no command trigger", () => {
  const [found] = evidenceIn(
    fails("git log --no-pager", "fatal: unrecognized argument: --no-pager", 128),
    works("git --no-pager log"),
  );

  assert.equal(found?.proposal.signature?.key, "git log");
  assert.equal(found?.proposal.command, undefined);
});

Deno.test("the reason for a refusal is kept with the part that it was about", () => {
  const lessons = lessonsIn(
    (told) => told.refused("cd web && npm install | tail", "use pnpm"),
    (told) => told.refused("rm -rf data && npm test", "never\ndelete that"),
  );

  assert.deepEqual(lessons, [
    'The user refused `npm install` and said: "use pnpm"',
    'The user refused `rm` and said: "never delete that"',
  ]);
});

const MACHINE_MADE = [
  "Base directory for this skill: /skills/review\n\nNo, never use npm.",
  "Stop hook feedback:\nNo, that is wrong. Run the tests.",
  "<task-notification>Don't use npm</task-notification>",
  "This session is being continued from a previous conversation. The user said: don't use npm.",
];

Deno.test("no prompt makes a candidate, whatever words it has", () => {
  for (const text of ["No problem", "No, use pnpm instead", ...MACHINE_MADE]) {
    assert.deepEqual(
      lessonsIn(works("npm test"), (told) => told.prompt(text), works("pnpm test")),
      [],
    );
  }
});

Deno.test("skill text, hook feedback, notifications and summaries are not a person's words", () => {
  assert.deepEqual([...MACHINE_MADE, "No problem"].filter(isTyped), ["No problem"]);
});
