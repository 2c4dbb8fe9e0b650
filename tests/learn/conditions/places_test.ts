/** Rules where the shell moves: after a `cd`, in other worktrees, and along a chain that fails. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { startDirectory } from "../../../lib/learn/conditions/start_directory.ts";
import { deliveriesOf } from "../../../lib/learn/lessons/deliver.ts";
import { type Ruled, ruled } from "./support.ts";

const COMMIT = { commands: ["git commit"] };
const LINT = { "unless-ran": ["make lint"] };

/** Reports a command as the host does, with the directory in which it ended. */
const endsIn = ({ box, session }: Ruled, folder: string, command: string) =>
  box.send({ ...session.build.afterBash(command), cwd: join(box.project, folder) });

Deno.test("a command's start is found from its end", () => {
  assert.equal(startDirectory("cd web/src && ls", "/p/web/src"), "/p");
  assert.equal(startDirectory("cd a; cd b; cat <<X\ncd c\nX", "/p/a/b"), "/p");
  assert.equal(startDirectory("cd ../api && ls", "/p/api"), "/p/…");
  for (const stays of ["(cd web && ls)", "cd /p/web", "cd web && cd ..", "cd ../outside && ls"]) {
    assert.equal(startDirectory(stays, "/p/web"), "/p/web", stays);
  }
});

Deno.test("an edit or a check after a relative cd is placed where it happened", async () => {
  await using project = await ruled({
    triggers: COMMIT,
    conditions: { ...LINT, edited: ["src/*.ts"] },
    mode: "always",
  });
  await endsIn(project, "src", "cd src && echo x > a.ts");
  assert(await project.stops("git commit -m x"));
  await endsIn(project, "", "cd .. && make lint");
  assert(!await project.stops("git commit -m x"));
});

Deno.test("a stopped edit that is made again after a cd was overridden", async () => {
  await using project = await ruled({ triggers: { paths: ["gen/*.ts"] } });
  assert(await project.stops("cd gen && echo x > a.ts"));
  await endsIn(project, "gen", "cd gen && echo x > a.ts");
  assert.equal(deliveriesOf(project.box.store, project.rule.id)[0]?.outcome, "overridden");
});

Deno.test("a copy into a folder is an edit of the file that it makes", async () => {
  await using project = await ruled({ triggers: { paths: ["gen/*.ts"] }, mode: "always" });
  for (const copy of ["cp -t gen a.ts", "mv a.ts b.ts gen", "cd gen && cp ../a.ts ."]) {
    assert(await project.stops(copy), copy);
  }
  assert(!await project.stops("cp -t backup gen/a.ts"));
});

Deno.test("a rule holds in a worktree beside the project, whoever added it", async () => {
  await using project = await ruled({ triggers: { paths: ["gen/**"] }, mode: "always" });
  const { box, session, stops } = project;
  assert(!await stops("echo x > ../fix/gen/a.ts"));
  await session.ok("git worktree add -b fix ../fix origin/main");
  assert(await stops("echo x > ../fix/gen/a.ts"));

  const byHand = await box.worktree("by-hand");
  await box.session();
  assert(await stops(`cd ${byHand} && echo x > gen/a.ts`));
});

Deno.test("each worktree has its own branch, and checkout - goes back", async () => {
  await using project = await ruled({
    triggers: { commands: ["git push"] },
    conditions: { branch: ["main", "release"] },
    mode: "always",
  });
  const { session, stops } = project;
  await session.ok("git worktree add trees/fix -b fix && git worktree add ../old release");
  assert(!await stops("cd trees/fix && git push"));
  assert(await stops("git -C ../old push"));
  assert(await stops("git checkout -b topic && git checkout - && git push"));
  await session.ok("git switch -qc topic");
  const back = session.build.beforeBash("git switch - && git push");
  assert((await project.box.sendToCallHook(back))?.deny);
});

Deno.test("a check counts for the worktree that it ran in or named", async () => {
  await using project = await ruled({ triggers: COMMIT, conditions: LINT, mode: "always" });
  const { session, stops } = project;
  await session.ok("git worktree add ../fix");
  await session.ok("echo x > ../fix/a.ts");
  await session.ok("make lint");
  assert(await stops("git -C ../fix commit -m x"));
  await session.ok("make -C ../fix lint");
  assert(!await stops("git -C ../fix commit -m x"));
});

Deno.test("in a chain that failed, a check passed only if the error names a later task", async () => {
  await using project = await ruled({ triggers: COMMIT, conditions: LINT, mode: "always" });
  const cases: [command: string, error: string, passed: boolean][] = [
    ["make lint && make docs", "make: *** [Makefile:9: docs] Error 2", true],
    ["make lint && bun run build", 'error: script "build" exited with code 1', true],
    ["make lint && npm run build", "npm error Lifecycle script `build` failed with error:", true],
    ["make lint && make docs", "make[1]: *** [docs] Error 1\nmake: *** [lint] Error 2", false],
    ["make lint && make docs", "docs/a.ts:1: error: unused", false],
    ["make lint; make docs", "make: *** [docs] Error 2", false],
    ["make lint | tail && make docs", "make: *** [docs] Error 2", false],
    ["make docs && make lint", "make: *** [docs] Error 2", false],
  ];
  for (const [command, error, passed] of cases) {
    await project.session.edit("a.ts");
    await project.session.fails(command, error);
    assert.equal(await project.stops("git commit -m x"), !passed, `${command}: ${error}`);
  }
});
