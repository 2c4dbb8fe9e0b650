import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { kindOfFile } from "../../../lib/gates/file_kinds.ts";
import { settingsPath } from "../../../lib/store/settings/settings.ts";
import { payloads } from "../../support/payloads.ts";
import { pushable } from "../repository_support.ts";

type Box = Awaited<ReturnType<typeof pushable>>;

async function expect(box: Box, { denied = [], allowed = [] }: Record<string, string[]>) {
  for (const command of denied) assert(await box.refusal(command), `Allowed: ${command}`);
  for (const command of allowed) assert.equal(await box.refusal(command), undefined, command);
}

Deno.test("a push of code alone is denied once, and a second try is an override with no reason", async () => {
  await using box = await pushable();
  await box.commit("src/a.ts");
  const session = payloads(box);
  const push = () => box.judge(session.beforeBash("git push"));

  assert.deepEqual((await push())?.text?.split("\n").slice(0, 2), [
    "This push changes 1 code file and no documentation:",
    "  src/a.ts",
  ]);
  assert.equal(await push(), undefined);
  await box.commit("src/b.ts");
  assert.equal((await push())?.deny, true);
  await box.commit("README.md");
  assert.equal(await push(), undefined);

  assert.deepEqual(box.rows().map(({ action }) => action), ["refused", "overridden", "refused"]);
  assert.equal(box.rows()[1]!.reason, null);
});

Deno.test("the doc gate follows the mode of the repository that is pushed", async () => {
  await using box = await pushable();
  await box.commit("a.ts");

  const projects = { [box.project]: { "gates.doc": "off" } };
  box.write(settingsPath(box.state), JSON.stringify({ "gates.doc": "block", projects }));
  assert.equal(await box.refusal("git -C project push", box.root), undefined);
  assert.deepEqual(box.rows(), []);
  box.configure({ "gates.doc": "log" });
  const session = payloads(box);
  for (const _try of [1, 2]) {
    assert.equal(await box.judge(session.beforeBash("git push")), undefined);
  }
  assert.deepEqual(box.rows().map(({ action }) => action), ["would_refuse"]);
});

Deno.test("the reason names eight files, however oddly they are named", async () => {
  await using box = await pushable();
  const odd = ["-rf.ts", "a b\tc.ts", 'b"\n\x1b[31m.ts', "bé日本.ts"];
  await box.commit(...odd, ..."cdefgh".split("").map((name) => `${name}.ts`));

  assert.deepEqual(
    (await box.refusal("git push"))?.split("\n").slice(1, 10),
    [
      ...["-rf.ts", "a b c.ts", 'b" .ts', "bé日本.ts", "c.ts", "d.ts", "e.ts", "f.ts"],
      "and 2 more",
    ].map((line) => `  ${line}`),
  );
});

Deno.test("the reason names the provenance skill once that is installed", async () => {
  await using box = await pushable();
  await box.commit("a.ts");

  assert.doesNotMatch((await box.refusal("git push"))!, /claim-provenance/);
  box.write(`${box.host}/skills/claim-provenance/SKILL.md`);
  assert.match((await box.refusal("git push"))!, /claim-provenance/);
});

Deno.test("files are documentation, code or neither", () => {
  const kinds = {
    docs: "README README.md a/guide.RST docs/conf.py pkg/doc/x.png man/tool.1 CHANGELOG notes/a.ts",
    code: `a.ts Makefile package.json CMakeLists.txt requirements-dev.txt src/license.ts readme.py
      src/notes/a.ts docker/a.sh human/a.c`,
    neither: `deno.lock package-lock.json pnpm-lock.yaml go.sum a.svg LICENSE.md LICENSE-MIT COPYING
      .gitignore web/.prettierignore .gitattributes logs/.gitkeep .editorconfig`,
  };
  for (const [kind, paths] of Object.entries(kinds)) {
    for (const path of paths.split(/\s+/)) {
      assert.equal(kindOfFile({ path, binary: false }, "docs"), kind, path);
    }
  }
});

Deno.test("binaries ask for no documentation, and notes count as it unless set not to", async () => {
  await using box = await pushable();
  box.write("model", new Uint8Array([1, 0, 2]));
  await expect(box, { allowed: ["git add . && git commit -m x && git push"] });
  await box.commit("deno.lock", "LICENSE");
  await expect(box, { allowed: ["git push"] });
  await box.commit("a.ts", "notes/today.md");
  await expect(box, { allowed: ["git push"] });
  box.configure({ "gates.doc": "block", "doc.notes": "neither" });
  assert.match((await box.refusal("git push"))!, /1 code file/);
});

Deno.test("only a push that really sends this branch is judged", async () => {
  await using box = await pushable();
  await box.sh("git branch other; git tag v1");
  await box.commit("a.ts");

  await expect(box, {
    denied: [
      "-u origin main",
      "-fu origin HEAD",
      "origin +main:release",
      "origin other @:refs/heads/main",
      "origin 'refs/heads/*:refs/heads/*'",
      "origin :",
      "-o ci.skip origin",
      "--all",
      "--tags origin main",
      "--follow-tags",
      "../remote.git main",
      'origin "$(git branch --show-current)"',
    ].map((args) => `git push ${args}`),
    allowed: [
      "--dry-run",
      "-nu origin main",
      "--tags",
      "origin v1",
      "origin tag main",
      "origin other",
      "origin other:main",
      "origin HEAD:refs/tags/v2",
      "--delete origin main",
      "origin :main",
      'origin "$BRANCH"',
      "nowhere main",
      "--help",
    ].map((args) => `git push ${args}`),
  });
});

Deno.test("with no refspec, the gate expects what git itself would send", async () => {
  await using box = await pushable();
  await box.sh("git checkout -qb topic --track origin/main");
  await box.commit("a.ts");
  const verdicts = new Set();

  for (const tracking of ["true", "git branch --unset-upstream"]) {
    await box.sh(tracking);
    for (
      const config of [
        ...["nothing", "simple", "current", "upstream", "matching"].map((m) => `push.default=${m}`),
        "push.autoSetupRemote=true",
        "remote.origin.push=HEAD:refs/heads/review",
        "remote.origin.push=refs/heads/main",
      ]
    ) {
      const { stdout } = await box.run("git", ["-c", config, "push", "-n", "--porcelain"]);
      const sends = /\t(?:refs\/heads\/topic|HEAD):/.test(stdout);
      assert.equal(!!await box.refusal(`git -c ${config} push`), sends, `${tracking}, ${config}`);
      verdicts.add(sends);
    }
  }
  assert.equal(verdicts.size, 2);
});

Deno.test("a push is found in command position, in the directory where the shell would run it", async () => {
  await using box = await pushable();
  await box.commit("src/a.ts");
  await box.repository("other");

  await expect(box, {
    denied: [
      "cd src && git push 2>&1 | tail -3",
      `cd /; git -C '${box.root}' -C project push`,
      "cd ../other; cd ../project && git push",
      "(cd ../other && git status); git push",
      "cd ../other | cat; git push",
      "bash -c 'cd src && git push'",
      "bash -c 'cd ../other'; git push",
      'cd "$(git rev-parse --show-toplevel)" && timeout 60 git --no-pager push',
      "npm test && git pull --rebase && git push",
    ],
    allowed: [
      "echo git push",
      "git log --grep 'git push'",
      "cat <<EOF\ngit push\nEOF",
      "ship() { git push; }",
      "git stash push",
      "(cd ../other && git push)",
      "git -C ../other push",
      "cd missing && git push",
      'cd "$THERE" && git push',
      "cd - && git push",
      "GIT_DIR=../other/.git git push",
      "git checkout other && git push",
    ],
  });
});

Deno.test("a first push is compared with the remote's default branch, in a worktree too", async () => {
  await using box = await pushable();
  await box.sh(`git push -q origin main:trunk; git remote set-head origin trunk
    echo more >> README.md; git commit -qam Docs; git push -q origin main:trunk`);
  const tree = await box.worktree("topic");
  await box.sh(`cd '${tree}'; echo 1 > a.ts; git add .; git commit -qm Code`);

  assert.match((await box.refusal("git push -u origin topic", tree))!, /a\.ts/);
  assert.equal(await box.refusal("git push -u origin topic"), undefined);
});

Deno.test("documentation that was pushed before, or merged in, does not count", async () => {
  await using box = await pushable();
  await box.sh("git checkout -qb topic");
  await box.commit("a.ts", "a.md");
  await box.sh("git push -qu origin topic; git checkout -q main");
  await box.commit("theirs.ts", "theirs.md");
  await box.sh("git push -q; git checkout -q topic; git merge -q --no-edit main");
  await expect(box, { allowed: ["git push"] });

  await box.sh("git mv a.ts b.ts; git commit -qm Rename");
  assert.match((await box.refusal("git push"))!, /2 code files.*\n {2}a\.ts\n {2}b\.ts\n/);
});

Deno.test("a detached HEAD, an unfetched remote and over 100 commits are allowed", async () => {
  await using box = await pushable();
  const commit = "commit refs/heads/main\ncommitter T <t@example.com> 1 +0000\ndata 0\n";
  const stdin = `${commit}from refs/remotes/origin/main\nM 644 inline a.ts\ndata 1\na\n` +
    commit.repeat(99);
  await box.run("git", ["fast-import"], { stdin });
  await box.sh("git reset -q --hard; git remote add new ../new.git");
  await expect(box, { denied: ["git push"], allowed: ["git push new main"] });

  await box.sh("git checkout -q --detach");
  await expect(box, { allowed: ["git push origin HEAD:main"] });
  await box.sh("git checkout -q main");
  await box.commit("b.ts");
  await expect(box, { allowed: ["git push"] });
});

Deno.test("a commit earlier in the command counts with the files that it will take", async () => {
  await using box = await pushable();
  box.write("src/a.ts");
  box.write("README.md");

  await expect(box, {
    denied: [
      "git add src && git commit -m README.md && git push",
      "cd src && git add . && git commit -nm \"$(cat <<'EOF'\nWork\nEOF\n)\" && git push",
      "git checkout -b topic && git add src/a.ts && git commit -m x && git push -u origin topic",
      "git add -A && git commit -m x src && git push",
    ],
    allowed: [
      "git add -A && git commit -m x && git push",
      "git add src && git commit -am x && git push",
      "git add src && git push",
      "git push && git add src && git commit -m x",
      "echo new > src/a.md && git add src && git commit -m x && git push",
      "{ echo new; } > src/a.md && git add src && git commit -m x && git push",
      "make manual && git add src && git commit -m x && git push",
    ],
  });
  await box.sh("git add src");
  await expect(box, { denied: ["git commit -m x && git push"] });
  await box.sh("git commit -qm Code");
  await expect(box, { denied: ["git push"], allowed: ["git commit -am Docs && git push"] });
});

Deno.test("an override needs a reason, in the command or on HEAD, and is recorded with it", async () => {
  await using box = await pushable();
  await box.commit("a.ts");

  await expect(box, {
    denied: [
      'DOC_GATE_OVERRIDE="" git push',
      'DOC_GATE_OVERRIDE="$DOC_GATE_OVERRIDE" git push',
      "echo DOC_GATE_OVERRIDE=x; git push",
    ],
    allowed: [
      'DOC_GATE_OVERRIDE="only a rename" git push',
      "export DOC_GATE_OVERRIDE='exported here'; git push",
      "env DOC_GATE_OVERRIDE=wrapped bash -c 'git push'",
      "git commit --amend -m Work -m 'Doc-Gate-Override: about to be' && git push",
    ],
  });
  const inherited = { DOC_GATE_OVERRIDE: "from the profile", LD_LIBRARY_PATH: box.root };
  assert.equal((await box.hook(payloads(box).beforeBash("git push"), inherited)).decision, "deny");
  await box.sh("git commit -q --amend -m Work -m 'Doc-Gate-Override: no visible change'");
  await expect(box, { allowed: ["git push"] });
  box.write("b.ts");
  await expect(box, { denied: ["git add . && git commit -m More && git push"] });
  await box.commit();
  await expect(box, { denied: ["git push"] });

  assert.deepEqual(box.rows().filter((row) => row.action === "overridden").map((r) => r.reason), [
    "only a rename",
    "exported here",
    "wrapped",
    "about to be",
    "no visible change",
  ]);
});

Deno.test("the gate runs none of the programs that a repository's config names", async () => {
  await using box = await pushable();
  box.write(".gitattributes", "*.ts filter=odd diff=odd\n");
  await box.commit("a.ts");
  const ran = `${box.root}/ran`;
  const program = box.write(".git/hooks/post-index-change", `#!/bin/sh\ntouch '${ran}'\n`);
  Deno.chmodSync(program, 0o755);
  const keys = "core.fsmonitor core.pager filter.odd.clean filter.odd.process diff.odd.textconv";
  await box.sh(`for key in ${keys} diff.external; do git config $key '${program}'; done
    git config filter.odd.required true`);
  // At the same size, git has to read the file through its filter.
  box.write("a.ts");

  await expect(box, { denied: ["git commit -am More && git push"] });
  assert(!existsSync(ran));
  await box.run("git", ["status"]);
  assert(existsSync(ran));
});
