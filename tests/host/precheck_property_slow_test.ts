/** The pre-check against the hook's own code: whatever the hook would act on, no shell may skip. */

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { UserError } from "../../lib/base/errors.ts";
import { precheck } from "../../lib/host/precheck.ts";
import { allLessons, retireLesson } from "../../lib/learn/lessons/catalog.ts";
import { writeWordLists } from "../../lib/session/live/word_lists.ts";
import { type Live, live } from "../support/live.ts";
import { type Payload, type Payloads, payloads } from "../support/payloads.ts";
import { seeded } from "../support/property.ts";
import { POSIX_SHELLS } from "../support/wired.ts";

const FORMS = [
  ...["npm test", "make lint", "git push --force", "./gradlew build", "python3.12 -m venv", "g++"],
  ...["Rscript Plot.R", "CI=1 yarn test:unit", "npx @scope/tool", "größe prüfen", "部署", "rm -rf"],
  ...["tool 'two words'", "docker compose up <name>", "just a,b", "cargo test", "[ -f x ]"],
];
const TOOLS = ["Bash", "BASH", "PowerShell", "Deploy", "mcp__DB__query", "db", "Skill"];

const trigger = fc.oneof(
  { weight: 12, arbitrary: fc.constantFrom(...FORMS).map((form) => ({ commands: [form] })) },
  fc.constantFrom(...TOOLS).map((tool) => ({ tools: [tool] })),
  fc.constant("Unknown Option").map((text) => ({ errors: [text] })),
);
const lesson = fc.record({ triggers: trigger, tier: fc.constantFrom("guard", "reminder") });

/** Ways to write one word that a shell reads as that word, and two that it does not. */
const SPELLINGS: ((word: string, at: number) => string)[] = [
  (word) => word,
  (word) => `"${word}"`,
  (word) => `'${word}'`,
  (word, at) => `${word.slice(0, at)}""${word.slice(at)}`,
  (word, at) => `${word.slice(0, at)}'${word.slice(at)}'`,
  (word, at) => `${word.slice(0, at)}\\${word.slice(at)}`,
  (word, at) => `${word.slice(0, at)}\\\n${word.slice(at)}`,
  (word) => `$'${word}'`,
  (word) => word.toUpperCase(),
  (word) => word.toLowerCase(),
];

const WRAPPERS = [
  ...["@", "sudo @", "env A=1 @", "timeout 5 @", "rtk @", "/usr/bin/@", "(@)", "x=$(@)", "\t@"],
  ...["cd web && @ 2>&1 | tail", "true\n@\nls", 'echo "a", ; @', 'echo "\\",\\"b\\":\\""; @'],
  ...['bash -c "@"', "printf '\u001b' ; @", "for f in *; do @; done", "echo '\"tool_input\":'; @"],
  ...["{ @; }", "echo '{{' ${A}; @", `echo '{"tool_input":{"command":"ls"}}'; @`],
];

const command = fc
  .tuple(
    fc.constantFrom(...FORMS, "ls -la", "echo ok"),
    fc.array(
      fc.tuple(fc.oneof(fc.constant(SPELLINGS[0]!), fc.constantFrom(...SPELLINGS)), fc.nat(4)),
      {
        minLength: 4,
        maxLength: 4,
      },
    ),
    fc.constantFrom(...WRAPPERS),
  )
  .map(([form, ways, wrapper]) => {
    const words = form.replace("<name>", "web").split(" ")
      .map((word, index) => ways[index]?.[0](word, ways[index][1]) ?? word);
    return wrapper.replace("@", () => words.join(" "));
  });

const OUTPUTS = [
  ...[
    "npm error Missing script: test",
    "error: git: 'push' is not a git command",
    "error: no such command: `test`",
  ],
  ...[
    "make: *** No rule to make target 'lint'.  Stop.\nError 2",
    "Error\nzsh: no matches found: lint",
  ],
  ...["", "ok", "error: unknown option '--force'", "bash: make: command not found"],
  ...["make: *** No rule to make target 'lint'.  Stop.", 'npm error Missing script: "test"'],
  ...["env: ‘npm’: No such file or directory", "rm: illegal option -- r", "Error: Bad flag -rf"],
];

type Call = (build: Payloads) => Payload;

const call: fc.Arbitrary<Call> = fc.oneof(
  {
    weight: 8,
    arbitrary: fc
      .tuple(
        command,
        fc.constantFrom("Bash", "Bash", "PowerShell"),
        fc.option(fc.constantFrom(...OUTPUTS), { freq: 2 }),
        fc.boolean(),
      )
      .map(([command, tool, stdout, described]): Call => (build) => {
        const input = described ? { description: 'Runs "command":"ls"', command } : { command };
        if (stdout === null) return build.beforeTool(tool, input);
        return build.afterTool(tool, input, { response: { stdout, stderr: "" } });
      }),
  },
  fc.constantFrom<Call[]>(
    (build) => build.beforeSkill("deploy"),
    (build) => build.beforeTool("mcp__db__Query", { tool_name: "Bash", command: "ls" }),
    (build) => build.afterTool("mcp__db__Query", {}),
  ),
);

/** Whether the hook says something, or finds a failure to follow up. */
async function acts(box: Live, payload: Payload): Promise<boolean> {
  return await box.send(payload) !== undefined ||
    box.store.get(
        "SELECT 1 FROM calls WHERE id = ? AND outcome = 'failed'",
        payload.tool_use_id!,
      ) !== undefined;
}

/** For each payload, whether a shell's pre-check skips it. */
async function skips(box: Live, [shell, ...flags]: [string, ...string[]], all: Payload[]) {
  const script = `set -f; h=call\n${precheck()}
    while IFS= read -r payload; do if quiet; then echo skip; else echo start; fi; done`;
  const stdin = all.map((payload) => `${JSON.stringify(payload)}\n`).join("");
  const { stdout, stderr } = await box.run(shell, [...flags, "-c", script], {
    stdin,
    cwd: box.state,
  });
  assert.equal(stderr, "");
  return stdout.trim().split("\n").map((line) => line === "skip");
}

Deno.test("no shell's pre-check skips a call that the hook would act on", async () => {
  await using box = await live();
  await box.session();
  const seen = { acted: 0, skipped: 0 };

  await fc.assert(
    fc.asyncProperty(
      fc.array(lesson, { minLength: 4, maxLength: 10 }),
      fc.array(call, { minLength: 60, maxLength: 60 }),
      async (lessons, calls) => {
        for (const { id } of allLessons(box.store)) retireLesson(box.store, id);
        box.store.run("DELETE FROM claims");
        for (const request of lessons) {
          try {
            box.lesson(`Lesson ${crypto.randomUUID()}`, request);
          } catch (error) {
            if (!(error instanceof UserError)) throw error;
          }
        }
        writeWordLists(box.store);
        // A session for each, as a lesson is delivered only once.
        const all = calls.map((make) => make(payloads(box)));
        const verdicts = await Promise.all(POSIX_SHELLS.map((shell) => skips(box, shell, all)));

        for (const verdict of verdicts) assert.deepEqual(verdict, verdicts[0]);
        for (const [index, payload] of all.entries()) {
          const [acted, skipped] = [await acts(box, payload), verdicts[0]![index]!];
          assert(!(acted && skipped), `Skipped: ${JSON.stringify(payload)}`);
          seen.acted += Number(acted);
          seen.skipped += Number(skipped);
        }
      },
    ),
    { ...seeded(25), endOnFailure: true },
  );

  assert(seen.acted > 100 && seen.skipped > 500, JSON.stringify(seen));
});
