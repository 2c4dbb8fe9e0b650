import assert from "node:assert/strict";
import { join } from "node:path";
import { findCheckout, recordedPlace } from "../../../lib/store/project/records.ts";
import { live } from "../../support/live.ts";

Deno.test("a folder that is gone belongs to the repository that its path suggests", async () => {
  await using box = await live();
  const projectOf = (directory: string) => findCheckout(box.store, directory).project;

  for (const repository of [box.project, "/gone/shop"]) {
    for (const layout of ["/.claude/worktrees", "/.worktrees", "-worktrees", ".worktrees"]) {
      assert.equal(projectOf(`${repository}${layout}/fix/src`), repository);
    }
  }
  assert.equal(projectOf(join(box.project, "deleted", "folder")), box.project);
  assert.equal(projectOf("/gone/other"), "/gone/other");
});

Deno.test("what was recorded of a worktree outlasts it", async () => {
  await using box = await live();
  const worktree = await box.worktree("anywhere");
  await box.session({ cwd: worktree });

  await box.git("worktree", "remove", worktree);

  assert.equal(findCheckout(box.store, join(worktree, "src")).project, box.project);
});

Deno.test("a repository that only looks like a worktree is a project of its own", async () => {
  await using box = await live();
  const lookalike = await box.repository("project-worktrees/unrelated");

  assert.equal(findCheckout(box.store, lookalike).project, lookalike);
});

Deno.test("the worktrees of a bare repository are one project", async () => {
  await using box = await live();
  await box.git("clone", "--bare", ".", "../bare.git");
  for (const name of ["one", "two"]) {
    await box.git("-C", "../bare.git", "worktree", "add", `../${name}`);
  }

  const [one, two] = ["one", "two"].map((name) =>
    findCheckout(box.store, join(box.root, name)).project
  );

  assert.equal(one, two);
  assert.notEqual(one, box.project);
});

Deno.test("outside git the launch directory is the project, until a repository is made above it", async () => {
  await using box = await live();
  const launch = join(box.root, "plain", "notes");
  Deno.mkdirSync(join(launch, "sub"), { recursive: true });
  const project = () =>
    recordedPlace(box.store, { cwd: join(launch, "sub"), session: "", agent: "", at: 0 })?.project;

  const { build } = await box.session({ cwd: launch });
  await box.send(build.stop("Done.", { cwd: join(launch, "sub") }));
  assert.equal(project(), launch);

  const repository = await box.repository("plain");
  await box.session({ cwd: launch });
  assert.equal(project(), repository);
});
