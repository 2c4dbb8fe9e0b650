import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { namesIn } from "../../../lib/base/files/entries.ts";
import type { Pull } from "../../../lib/skills/contribute/github.ts";
import { type Allowances, offerOf } from "../../../lib/skills/contribute/offer.ts";
import { destinationOf, requireNew } from "../../../lib/skills/contribute/precedent.ts";
import { Refusal } from "../../../lib/skills/contribute/refusal.ts";
import { type Details, type Kind, record } from "../../../lib/skills/forge/ledger.ts";
import { appendToLedger } from "../../../lib/store/ledger.ts";
import { live } from "../../support/live.ts";
import {
  DESCRIPTION,
  type Files,
  pinAs,
  scratch,
  skillText,
  writeFiles,
  writeSkill,
} from "../skill/support.ts";
import { httpError, LOGGED_OUT, PULL_URL, standInGitHub } from "./stand_in_gh.ts";

const READS = ["user", "repository", "pulls", "branch"];
const TOKEN = `ghp_${"a1B2".repeat(9)}`;

async function scene(upstreamFiles: Files = {}, skillFiles: Files = {}) {
  const box = await live();
  const github = await standInGitHub(box, upstreamFiles);
  const folder = writeSkill(join(box.project, ".claude/skills"), skillFiles);
  pinAs(folder, "verified");
  const env = { PATH: github.bin + delimiter + box.env.PATH };
  const args = ["skill", "contribute", "tag-release", "--upstream=acme/skills"];
  return {
    ...box,
    github,
    folder,
    contribute: (...flags: string[]) => box.compoundWith({ env }, ...args, ...flags),
    withPath: (PATH: string) => box.compoundWith({ env: { PATH } }, ...args, "--json"),
    branches: (path: string) => box.git("-C", path, "branch", "--format=%(refname:short)"),
    rows: () =>
      box.store.all<{ lineage: string; detail: string }>(
        "SELECT lineage, detail FROM ledger WHERE kind = 'contrib'",
      ).map(({ lineage, detail }) => ({ lineage, ...JSON.parse(detail) })),
  };
}

function pull(state: Pull["state"], path = "skills/tag-release/SKILL.md", more = {}): Pull {
  return { url: PULL_URL, title: "More", state, headRefName: "patch", files: [{ path }], ...more };
}

function reasonOf(action: () => unknown): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.reason;
    throw error;
  }
}

Deno.test("a forged skill is pushed to a fork and proposed, and the ledger keeps that", async () => {
  await using box = await scene({
    "library/lint/SKILL.md": "Lint\n",
    "library/docs/SKILL.md": "Docs\n",
    "template/one/SKILL.md": "A template\n",
    ".gitignore": "scripts/\n",
    ".gitattributes": "* text=auto\n",
  }, {
    "scripts/tag, then push.sh": "#!/bin/sh\r\ngit tag\r\n",
    ".env": `TOKEN=${TOKEN}\n`,
    "evals/suite.sealed.json": "{}",
  });
  const { github, store, project, folder } = box;
  const forge = { id: "f1", name: "tagging", lineage: "l1", project };
  const row = (kind: Kind, detail: object) => record(store, forge, kind, detail as Details[Kind]);
  row("start", { trigger: "the private incident" });
  row("round", { blocking: 2 });
  row("round", { blocking: 0 });
  row("done", { skill: "tag-release", scope: "project", path: folder });
  const use = { id: "u1", skill: "tag-release", session: "later", project, ran: true };
  appendToLedger(store, "use", "tag-release", use, Date.now() + 1);

  const { code, stdout, stderr } = await box.contribute();
  assert.deepEqual([code, stdout], [0, `${PULL_URL}\n`], stderr);
  assert.deepEqual(stderr.trimEnd().split("\n"), [
    "warning: Left out: .env, evals/suite.sealed.json",
    "WRITE: fork acme/skills, unless you have a fork of it",
    "WRITE: bring the default branch of tester/skills-1 up to date",
    "WRITE: push the new branch skill/tag-release to tester/skills-1",
    "WRITE: open a pull request on acme/skills",
  ]);

  const inFork = (...args: string[]) => box.git("-C", github.fork, ...args);
  const shown = await inFork("show", "--summary", "--format=%s, %ae, %P", "skill/tag-release");
  assert.deepEqual(shown.split(/\n+ ?/), [
    "Add the tag-release skill, 12+tester@users.noreply.github.com, " +
    await box.git("-C", github.upstream, "rev-parse", "main"),
    "create mode 100644 library/tag-release/SKILL.md",
    "create mode 100644 library/tag-release/evals/routing.json",
    "create mode 100644 library/tag-release/evals/suite.json",
    "create mode 100755 library/tag-release/scripts/tag, then push.sh",
  ]);
  const script = "skill/tag-release:library/tag-release/scripts/tag, then push.sh";
  assert.equal(await inFork("show", script), "#!/bin/sh\r\ngit tag");
  assert.equal(await box.branches(github.upstream), "main");

  assert.deepEqual(github.sent("pull"), {
    base: "main",
    head: "tester:skill/tag-release",
    title: "Add the tag-release skill",
    body: `Adds the skill \`tag-release\`:\n\n    ${DESCRIPTION}\n\n` +
      "- Routing: verified: it won 18 of 18 draws on 2026-01-05, with scripted on Claude Code 2.1.358\n" +
      "- Review by a model: 2 rounds, the last with 0 blocking findings\n" +
      "- Used since it was made: 1 time\n",
  });
  assert.deepEqual(box.rows(), [{
    lineage: "l1",
    forge: "f1",
    skill: "tag-release",
    project,
    upstream: "acme/skills",
    branch: "skill/tag-release",
    url: PULL_URL,
  }]);
  assert.deepEqual(namesIn(box.env.TMPDIR!), []);
});

Deno.test("one who may push needs no fork, and a rejected proposal's branch is left alone", async () => {
  await using box = await scene();
  const { github } = box;
  await box.git("-C", github.upstream, "branch", "skill/tag-release", "main~");
  github.answer({
    repository: { stdout: { ...github.repository, permissions: { push: true } } },
    pulls: { stdout: [pull("CLOSED")] },
  });
  Deno.removeSync(join(box.folder, "evals/routing.json"));

  const ran = await box.contribute("--allow-rejected", "--allow-unprobed", "--into=a/b", "--json");
  assert.partialDeepStrictEqual(JSON.parse(ran.stdout), {
    ok: true,
    url: PULL_URL,
    branch: "skill/tag-release-2",
    files: ["a/b/tag-release/SKILL.md", "a/b/tag-release/evals/suite.json"],
  });
  assert.deepEqual(github.calls(), [...READS, "pull"]);
  assert.equal(github.sent("pull").head, "acme:skill/tag-release-2");
  assert.match(github.sent("pull").body, /Routing: unmeasured/);
  assert.equal(
    await box.git("-C", github.upstream, "rev-list", "--count", "skill/tag-release"),
    "1",
  );
  assert.match(ran.stderr, /no review of it is on record/);
});

Deno.test("a dry run shows the files and the writes, and only reads", async () => {
  await using box = await scene();
  const { code, stdout, stderr } = await box.contribute("--dry-run");
  assert.equal(code, 0, stderr);
  assert.match(
    stdout,
    /^skills\/tag-release\/SKILL.md$[^]*^Would fork.*\nWould bring.*\nWould push.*\nWould open/m,
  );
  assert.doesNotMatch(stdout + stderr, /WRITE:/);
  assert.deepEqual(box.github.calls(), READS);
  assert.deepEqual([await box.branches(box.github.fork), box.rows()], ["main", []]);
});

Deno.test("each obstacle has its own reason and message, and comes before any write", async () => {
  await using box = await scene();
  const { github } = box;
  const repository = (change: object) => ({ stdout: { ...github.repository, ...change } });
  const obstacles: [Parameters<typeof github.answer>[0], string, RegExp][] = [
    [{ user: LOGGED_OUT }, "logged_out", /not logged in.*\n.*gh auth login/],
    [{ user: httpError(401, "Bad credentials") }, "logged_out", /not logged in/],
    [{ repository: httpError(404, "Not Found") }, "no_upstream", /no repository acme\/skills/],
    [{ repository: repository({ archived: true }) }, "no_upstream", /is archived/],
    [{ pulls: { stdout: [pull("OPEN")] } }, "open_proposal", /proposed already, in .*pull\/7/],
    [{ branch: { stdout: [pull("OPEN")] } }, "open_proposal", /proposed already/],
    [{ pulls: { stdout: [pull("MERGED")] } }, "merged_proposal", /has merged tag-release/],
    [{ pulls: { stdout: [pull("CLOSED")] } }, "rejected_proposal", /unmerged[^]*--allow-rejected/],
    [{ user: httpError(503, "Unavailable") }, "lookup_failed", /who you are failed.*HTTP 503/],
    [{ repository: repository({ default_branch: "gone" }) }, "lookup_failed", /Reading the files/],
    [{ pulls: { code: 1, stderr: "GraphQL: API rate limit" } }, "lookup_failed", /rate limit/],
    [{ pulls: { stdout: "" } }, "lookup_failed", /cannot be read/],
  ];
  const assertStopped = (
    ran: Awaited<ReturnType<typeof box.contribute>>,
    reason: string,
    said: RegExp,
  ) => {
    assert.partialDeepStrictEqual(JSON.parse(ran.stdout), { ok: false, reason }, ran.stderr);
    assert.equal(ran.code, reason === "lookup_failed" ? 1 : 2);
    assert.match(ran.stderr, said);
    assert.doesNotMatch(ran.stderr, /WRITE:/);
    assert(github.calls().every((call) => READS.includes(call)));
  };
  for (const [replies, reason, said] of obstacles) {
    github.answer(replies);
    assertStopped(await box.contribute("--json"), reason, said);
  }

  github.answer();
  assertStopped(await box.withPath(box.home), "no_gh", /gh is not on PATH/);
  assertStopped(await box.withPath(github.bin), "no_git", /git is not on PATH/);
  writeFiles(box.folder, { "SKILL.md": skillText("Use for anything.") });
  assertStopped(await box.contribute("--json"), "unprobed", /description changed[^]*--allow-unp/);
  assert.deepEqual([await box.branches(github.fork), box.rows()], ["main", []]);
  assert.deepEqual(namesIn(box.env.TMPDIR!), []);
});

Deno.test("a wrong name, repository or folder is refused before gh is asked", async () => {
  await using box = await scene();
  assert.match((await box.contribute("--upstream=skills")).stderr, /Give it as OWNER\/REPO/);
  assert.match((await box.contribute("--into=../up")).stderr, /--into cannot be/);
  Deno.removeSync(box.folder, { recursive: true });
  assert.equal(JSON.parse((await box.contribute("--json")).stdout).reason, "no_skill");
  assert.deepEqual(box.github.calls(), []);
});

Deno.test("a skill that the upstream has is refused, whatever the flags", async () => {
  await using box = await scene({ "plugins/ops/skills/Tag_Release/SKILL.md": "Theirs\n" });
  const ran = await box.contribute("--json", "--allow-rejected", "--allow-unprobed");
  assert.deepEqual([ran.code, JSON.parse(ran.stdout).reason], [2, "duplicate"]);
  assert.match(ran.stderr, /has this skill already, at plugins\/ops\/skills\/Tag_Release/);
});

Deno.test("a write that fails was announced, says what is left to do, and is not logged", async () => {
  await using box = await scene();
  box.github.answer({ pull: httpError(422, "Validation Failed") });
  const unopened = await box.contribute("--json");
  assert.deepEqual([unopened.code, JSON.parse(unopened.stdout).reason], [1, "write_failed"]);
  assert.match(unopened.stderr, /WRITE: open[^]*gh pr create --repo acme\/skills --head tester:sk/);

  box.github.answer();
  writeFiles(box.github.fork, { "hooks/pre-receive": "#!/bin/sh\nexit 1\n" });
  const unpushed = await box.contribute();
  assert.match(unpushed.stderr, /WRITE: push.*\nerror: Pushing to tester\/skills-1 failed/);
  assert.deepEqual([box.github.calls(), box.rows()], [[...READS, "fork", "sync"], []]);
});

Deno.test("a fork that cannot be synced is still pushed to", async () => {
  await using box = await scene();
  box.github.answer({ sync: httpError(409, "There are merge conflicts") });

  assert.equal((await box.contribute()).stdout, `${PULL_URL}\n`);
  assert.deepEqual(box.github.calls(), [...READS, "fork", "sync", "pull"]);
  assert.deepEqual(box.github.sent("sync"), { branch: "main" });
});

Deno.test("a proposal is known by its files or its branch, and by its title only without them", () => {
  const judged = (...pulls: Pull[]) =>
    reasonOf(() => requireNew("tag-release", { name: "acme/skills", paths: [], pulls }, true));
  const many = Array.from({ length: 100 }, (_, index) => ({ path: `${index}.md` }));
  const title = "Add Tag Release";

  assert.equal(judged(pull("OPEN", "a/b/c/TagRelease/skill.md")), "open_proposal");
  assert.equal(judged(pull("OPEN", "x", { headRefName: "skill/tag_release" })), "open_proposal");
  assert.equal(judged(pull("OPEN", "x", { title, files: many })), "open_proposal");
  assert.equal(
    judged(pull("CLOSED"), pull("MERGED", "x", { title, files: null })),
    "merged_proposal",
  );
  assert.equal(judged(pull("MERGED", "scripts/tag-release.sh", { title })), undefined);
  assert.equal(judged(pull("OPEN", "skills/tag-release-notes/SKILL.md")), undefined);
  assert.equal(judged(pull("OPEN", "x", { title: "Retag releases", files: [] })), undefined);
});

Deno.test("a skill never takes the place of something that the upstream has", () => {
  const into = (...paths: string[]) => () =>
    destinationOf("tag", { name: "a/b", paths, pulls: [] });
  assert.equal(into("skills/tags/notes.md", "SKILL.md")(), "skills/tag");
  assert.equal(into("lint/SKILL.md")(), "tag");
  assert.equal(reasonOf(into("skills/Tag/notes.md")), "duplicate");
  assert.equal(reasonOf(into("skills")), "duplicate");
});

Deno.test("before the network, a skill needs its frontmatter, its name, no secret and a pin", () => {
  const judged = (files: Files, allow: Allowances = { unprobed: true }) => {
    using root = scratch();
    return reasonOf(() => offerOf(writeSkill(root.path, files), undefined, allow));
  };
  assert.equal(judged({ "SKILL.md": "No frontmatter\n" }), "invalid_skill");
  assert.equal(judged({ "SKILL.md": skillText().replace("tag-release", "x") }), "invalid_skill");
  assert.equal(judged({ "SKILL.md": skillText("Long. ".repeat(99), "[a](gone.md)") }), undefined);
  assert.equal(judged({ "notes.md": TOKEN }), "secret");
  assert.equal(judged({ "notes.md": TOKEN }, { unprobed: true, secrets: true }), undefined);
  assert.equal(judged({}, {}), "unprobed");
  const typedOnly = skillText(DESCRIPTION, "Tag it.", "disable-model-invocation: true\n");
  assert.equal(judged({ "SKILL.md": typedOnly }, {}), undefined);

  using root = scratch();
  const folder = writeSkill(root.path);
  pinAs(folder, "partial");
  const history = { forge: "f1", lineage: "l1", blocking: [0, 1], reuses: 0 };
  assert.equal(reasonOf(() => offerOf(folder, history, {})), "unprobed");
  assert.match(
    offerOf(folder, history, { unprobed: true }).doubts.join(),
    /clean review.*not been used/,
  );
});
