import assert from "node:assert/strict";
import { join } from "node:path";
import config from "../../deno.json" with { type: "json" };
import { findCandidates, matchLessons, readTranscript } from "../../mod.ts";
import { inCheckout } from "../support/checkout.ts";
import { sandbox } from "../support/sandbox.ts";
import { npmThenPnpm } from "../support/stories.ts";
import { transcript } from "../support/transcripts.ts";

Deno.test("every example in the API's manual and comments runs", async () => {
  await using box = await sandbox();
  for (const day of ["monday", "tuesday"]) {
    const path = npmThenPnpm({ cwd: box.project }).write(join(box.root, "projects"));
    Deno.renameSync(path, join(box.project, `${day}.jsonl`));
  }
  const modules = Array.from(Deno.readDirSync(inCheckout("lib/api")), ({ name }) => name);
  const files = ["mod.ts", "docs/api.md", ...modules.map((name) => `lib/api/${name}`)]
    .map((file) => inCheckout(file));
  const examples = files.flatMap((file) => Deno.readTextFileSync(file).match(/```ts$/gm) ?? []);

  // Deno adds an import of every export to each example, which our own options refuse as unused.
  const imports = { ...config.imports, [config.name]: import.meta.resolve("../../mod.ts") };
  const options = join(box.root, "deno.json");
  Deno.writeTextFileSync(options, JSON.stringify({ imports }));

  const { code, stdout, stderr } = await box.run(
    Deno.execPath(),
    ["test", "--doc", "--allow-read", "--config", options, ...files],
    { env: { NO_COLOR: "1" } },
  );

  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, RegExp(`ok \\| ${examples.length} passed`));
});

Deno.test("the API finds the candidates that `learn` finds, with no secret in them", async () => {
  await using box = await sandbox();
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const texts = [
    npmThenPnpm({ cwd: box.project }),
    npmThenPnpm({ cwd: await box.worktree("feature") }),
    transcript({ cwd: box.project }).refused("git push --force", `Never, and not with ${secret}`),
  ].map((session) => Deno.readTextFileSync(session.write(join(box.host, "projects"))));
  await box.compound("learn");
  const { candidates } = await box.json<
    { candidates: { id: string; text: string; status: string }[] }
  >("queue", "list", "--all");

  // A fork repeats its parent's calls.
  const found = findCandidates([...texts, texts[0]!].flatMap((text) => readTranscript(text)));

  assert.deepEqual(
    found.map(({ id, text, confirmed }) => [id, text, confirmed]),
    candidates.map(({ id, text, status }) => [id, text, status === "confirmed"]),
  );
  assert.deepEqual(found.map(({ evidence }) => evidence.length), [2, 1]);
  assert(!JSON.stringify(found).includes(secret));
});

Deno.test("what is no transcript has no calls, and no calls have no candidates", () => {
  assert.deepEqual(readTranscript('not JSON\n[1]\n{"type":"user"}\n{"type":"assis'), []);
  assert.deepEqual(findCandidates([]), []);
});

Deno.test("matches come most specific first, and a trigger that could never fire is refused", () => {
  const byTool = { name: "tool", text: "Mind the shell", triggers: { tools: ["Bash"] } };
  const byError = { name: "error", text: "Free the port", triggers: { errors: ["EADDRINUSE"] } };

  const matches = matchLessons([byTool, byError], { command: "npm start", error: "eaddrinuse" });

  assert.deepEqual(matches, [
    { lesson: byError, kind: "error", trigger: "EADDRINUSE" },
    { lesson: byTool, kind: "tool", trigger: "Bash" },
  ]);
  assert.throws(
    () => matchLessons([{ text: "No", triggers: { commands: ["a | b"] } }], {}),
    /not one plain command/,
  );
});
