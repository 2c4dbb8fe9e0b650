import assert from "node:assert/strict";
import { join } from "node:path";
import { readRun } from "../../../lib/skills/eval/run/record.ts";
import {
  artifactsOf,
  changesBetween,
  contentsOf,
  cutOutwardLinks,
} from "../../../lib/skills/eval/run/workspace.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { hasEnded, projectWith, put, runSuite, suiteOf, until, writing } from "./run_support.ts";

/** A project whose one case is checked by `script`. */
function checkedBy(script: string, more: object = {}): Promise<Sandbox> {
  const expectations = [{
    kind: "validator",
    path: "check.sh",
    args: ["two words"],
    timeout_seconds: 120,
    ...more,
  }];
  return projectWith({
    "suite.json": suiteOf([writing("a", 0, { fixture: "a", expectations })]),
    "fixtures/a/check.sh": script,
    "fixtures/a/response.no_skill.json": { artifacts: { "out.txt": "made" } },
  });
}

async function observe({ project }: Sandbox, ...allowedValidators: string[]) {
  const run = await runSuite({ suite: readSuite(project), configuration: "no_skill" }, {
    runsDir: join(project, "runs"),
    host: "fixture",
    policy: "read-only",
    allowedValidators,
  });
  return { ...run, ...run.observations[0]! };
}

Deno.test("a validator runs in the workspace, and only if its own path was allowed", async () => {
  await using box = await checkedBy('echo "$(cat out.txt), $1"; exit 3');
  for (const path of ["check.sh", "./fixtures/a/check.sh", `${box.project}/fixtures/a/check.sh`]) {
    const [{ exit_code, output } = assert.fail()] = (await observe(box, path)).validators;
    assert.deepEqual([exit_code, output], [3, "made, two words\n"]);
  }
  const { validators } = await observe(box, "fixtures/a", "other/check.sh", "*");
  assert.equal(validators[0]!.exit_code, null);
});

Deno.test("a validator gets none of the person's variables", async () => {
  await using box = await checkedBy('#!/bin/sh\necho "[$PRIVATE_NOTE$ANTHROPIC_API_KEY]"\n');
  const { stdout } = await box.compoundWith(
    { env: { PRIVATE_NOTE: "note", ANTHROPIC_API_KEY: "key" } },
    ..."eval run --suite . --configuration no_skill --runs-dir runs --allow-validator check.sh"
      .split(" "),
  );
  assert.equal(readRun(stdout.trim()).observations[0]!.validators[0]!.output, "[]\n");
});

Deno.test("a validator that changes the artifacts or the snapshot is an integrity error", async () => {
  await using box = await checkedBy("echo mended > out.txt");
  const mended = await observe(box, "check.sh");
  assert.deepEqual([mended.status, mended.manifest.status], ["integrity_error", "finished"]);

  put(box.project, { "fixtures/a/check.sh": 'touch "$0.cache"' });
  const { directory, manifest } = await observe(box, "check.sh");
  assert.equal(manifest.status, "integrity_error");
  assert.throws(() => readRun(directory), /cannot be trusted/);
});

Deno.test("a validator that hangs is an infra error", async () => {
  await using box = await checkedBy("sleep 600", { timeout_seconds: 1 });
  const { status, reason } = await observe(box, "check.sh");
  assert.equal(status, "infra_error");
  assert.match(reason!, /did not end within 1 s/);
});

Deno.test("a validator that cannot be interpreted never counts against the skill", async () => {
  await using box = await checkedBy("#!/usr/bin/env no-such-language\n");
  const { status, reason } = await observe(box, "check.sh");
  assert.equal(status, "infra_error");
  assert.match(reason!, /could not be started: .*no-such-language/);

  put(box.project, { "fixtures/a/check.sh": "./never-written.sh" });
  assert.equal((await observe(box, "check.sh")).validators[0]!.exit_code, 127);

  put(box.project, { "fixtures/a/check.sh": "test -f out.txt\r\n" });
  await assert.rejects(observe(box, "check.sh"), { name: "UserError", message: /CRLF/ });
});

Deno.test("what a program leaves running is ended, even in a group of its own", async () => {
  await using box = await checkedBy("set -m; sleep 600 & echo $!");
  const { validators } = await observe(box, "check.sh");
  const pid = /^\d+$/m.exec(validators[0]!.output)![0];
  await until("the sleeper has ended", () => hasEnded(box, pid));
});

Deno.test("a link in the workspace is recorded as one, and never followed", async () => {
  const expectations = ["out.json", "up/out.json", "loop"]
    .map((path) => ({ kind: "json_equals", path, value: 1 }));
  await using box = await projectWith({
    "suite.json": suiteOf([writing("a", 1, { expectations })]),
    "out.json": "1",
    "work/kept": "a",
    "work/edited": "a",
    "work/gone": "a",
  });
  const work = join(box.project, "work");
  const before = contentsOf(work);
  put(work, { edited: "b" });
  Deno.removeSync(join(work, "gone"));
  const links = { "out.json": "../out.json", up: "..", loop: "loop", inner: "kept" };
  for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, join(work, name));
  const after = contentsOf(work);

  assert.deepEqual(artifactsOf(work, after, readSuite(box.project).cases[0]!, []), [
    { path: "out.json", kind: "symlink" },
    { path: "loop", kind: "symlink" },
  ]);
  assert.deepEqual(changesBetween(before, after), {
    added: ["inner", "loop", "out.json", "up"],
    modified: ["edited"],
    removed: ["gone"],
  });
  cutOutwardLinks(work, after);
  assert.deepEqual([...contentsOf(work).keys()], ["edited", "inner", "kept"]);
});
