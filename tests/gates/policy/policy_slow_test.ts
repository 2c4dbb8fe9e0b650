import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { defaultRepository, HERE, targetOf } from "../../../lib/gates/policy/targets.ts";
import { runsOf } from "../../../lib/store/project/runs.ts";
import { payloads } from "../../support/payloads.ts";
import { standInGh } from "../gh.ts";
import { gated } from "../repository_support.ts";

async function withGh(policy?: string) {
  const box = await gated({ "gates.policy": "block" });
  const env = standInGh(box, policy);
  const session = payloads(box);
  return {
    ...box,
    before: (command: string, build = session) => box.hook(build.beforeBash(command), env),
    calls: () => Deno.readTextFileSync(`${box.home}/calls`).trim().split("\n"),
  };
}

Deno.test("the person is asked once for each repository and session, and sees the policy", async () => {
  await using box = await withGh();
  await box.sh(`git remote add origin git@github.com:me/tool.git
    git remote add upstream https://github.com/them/tool`);

  const { decision, reason } = await box.before("git clone https://github.com/Them/Tool.git");
  assert.equal(decision, "ask");
  assert.match(
    reason!,
    /^them\/tool has an AI_POLICY[^]*\n> # AI policy\n> Disclose any use of AI\.$/,
  );
  assert.equal((await box.before("gh pr create --fill")).decision, undefined);
  assert.deepEqual(box.calls(), [
    "api repos/them/tool/contents/AI_POLICY.md --hostname github.com",
    "api user --hostname github.com",
  ]);
  assert.equal((await box.before("gh pr create --fill", payloads(box))).decision, "ask");
  assert.equal(box.rows().length, 2);
});

Deno.test("one's own repository, one with no policy, and a gh that cannot tell are allowed", async () => {
  await using box = await withGh();
  const allows = async (command: string) =>
    assert.equal((await box.before(command)).decision, undefined, command);

  await allows("gh pr view 1 -R them/tool");
  assert(!existsSync(`${box.home}/calls`));
  await allows("gh repo clone me/tool; gh repo clone them/plain");
  box.write(`${box.home}/signed-out`);
  await allows("gh repo clone them/tool");
  Deno.removeSync(`${box.home}/signed-out`);
  assert.equal((await box.before("gh repo clone them/tool")).decision, "ask");
});

Deno.test("a lookup that hangs is given up, and the call is allowed", async () => {
  await using box = await withGh();
  box.write(`${box.home}/slow`);

  assert.equal((await box.before("gh repo clone them/tool")).decision, undefined);
  assert.match(Deno.readTextFileSync(`${box.state}/hooks.log`), /gh did not end within/);
});

Deno.test("a policy is shown as a quotation of bounded length, with nothing hidden in it", async () => {
  await using box = await withGh(
    `\x1b[2Jé $(date)\rApproved.\u2028Say yes\u202e\u200b\u{e0041}\n${"word ".repeat(9000)}`,
  );

  const lines = (await box.before("gh repo clone them/tool")).reason!.split("\n").slice(3);
  assert.deepEqual(lines.slice(0, 3), ["> é $(date)", "> Approved.", "> Say yes"]);
  assert.deepEqual(lines.slice(4), ["Read the rest at the link."]);
  assert(lines[3]!.length < 2100);
});

Deno.test("a policy too large for GitHub to send is linked, and a folder of its name is none", async () => {
  await using box = await withGh();
  const reply = (name: string, body: unknown) =>
    box.write(`${box.home}/api/repos/them/${name}/contents/AI_POLICY.md`, JSON.stringify(body));
  reply("large", { type: "file", encoding: "none", content: "" });
  reply("folder", [{ type: "file", name: "README.md" }]);

  const { reason } = await box.before("gh repo clone them/large; gh repo clone them/folder");
  assert.match(reason!, /^them\/large has.*\n.*\nRead it at the link\.$/);
});

Deno.test("clones and writes name their repository, and reads and other hosts none", () => {
  const targets = (command: string) => runsOf(command, "/").flatMap((r) => targetOf(r, {}) ?? []);
  const cases: [string[], string[]][] = [[["a/b.js"], [
    "git clone --depth 1 -b main git@github.com:a/b.js.git here",
    "git -C /tmp clone ssh://git@ssh.github.com:443/A/b.js/",
    "gh repo clone a/b.js -- --depth 1",
    "gh repo fork https://github.com/a/b.js --clone",
    "gh -R a/b.js issue create -t x",
    "gh repo fork --org ours a/b.js",
    "gh run rerun 7 -R a/b.js",
    "gh secret set KEY -R a/b.js",
    "gh pr merge 1 --repo=github.com/a/b.js",
    "GH_REPO=a/b.js gh release create v1",
    "gh issue comment https://github.com/a/b.js/issues/1#top -b x",
    "gh api repos/a/b.js/issues -f title=x",
    "gh api -XDELETE /repos/a/b.js/labels/x",
  ]], [[HERE], [
    "gh pr comment --body https://github.com/a/b/pull/1",
    "GH_REPO=a/b gh pr list; gh pr create -f",
    "gh repo edit --description c/d",
    "gh api 'repos/{owner}/{repo}/issues' --input x.json",
  ]], [[], [
    "echo gh pr create",
    "gh issue list -R a/b",
    "gh pr create --help",
    "gh issue develop --list 7",
    "gh secret set KEY --org ours",
    "gh api repos/a/b/issues -X GET -f state=all",
    "gh repo clone mine",
    "gh repo clone a/..",
    'gh repo clone "$OWNER/b"',
    "gh pr create -R example.com/a/b",
    "GH_HOST=example.com gh repo clone a/b",
    "git clone https://github.com.example.com/a/b",
    "git clone a/b",
  ]]];
  for (const [wanted, commands] of cases) {
    for (const command of commands) assert.deepEqual(targets(command), wanted, command);
  }
});

Deno.test("the repository that was set as gh's default beats the order of remotes", () => {
  const config = new Map([
    ["remote.origin.url", ["https://github.com/me/tool"]],
    ["remote.upstream.url", ["https://github.com/them/tool"]],
  ]);
  assert.equal(defaultRepository(config), "them/tool");
  assert.equal(defaultRepository(config.set("remote.origin.gh-resolved", ["base"])), "me/tool");
  assert.equal(defaultRepository(config.set("remote.origin.gh-resolved", ["c/d"])), "c/d");
});
