import assert from "node:assert/strict";
import * as fc from "fast-check";
import { lessonsFor } from "../../lib/learn/lessons/lookup.ts";
import { findHits, match } from "../../lib/learn/lessons/match.ts";
import type { MatchInput } from "../../lib/learn/triggers/match_input.ts";
import { live } from "../support/live.ts";
import { seeded } from "../support/property.ts";
import { damagedText } from "./damage.ts";

const NPM_TEST = { commands: ["npm test"] };

/** Ways to write a command line that runs `%`. */
const RUNS = [
  "cd app && %",
  "% || true",
  "true; %",
  "true\n%",
  "( % )",
  "{ %\n}",
  "if true; then %\nfi",
  "for a in 1 2; do %\ndone",
  "echo $( % )",
  "% | tail -5",
];
const WRAPPERS = ["", "CI=1 ", "env A=b ", "time ", "timeout 60 ", "sudo -u app ", "nice -n 5 "];

/** Ways to write a command line that only mentions `%`. */
const MENTIONS = ["echo %", "git commit -m '%'", 'grep -r "%" .', "cat <<'END'\n%\nEND\ntrue"];

const put = (frame: string, inner: string) => frame.replace("%", () => inner);
const within = (inner: fc.Arbitrary<string>) =>
  fc.tuple(inner, fc.array(fc.constantFrom(...RUNS), { maxLength: 4 }))
    .map(([command, frames]) => frames.reduce((text, frame) => put(frame, text), command));

const spelled = fc.tuple(
  fc.constantFrom(...WRAPPERS),
  fc.constantFrom("npm", "/usr/bin/npm", '"npm"', "n'p'm", "\\npm"),
  fc.constantFrom(" ", "  ", "\t", " \\\n "),
  fc.constantFrom("test", "'test'", 'te"st"'),
  fc.constantFrom("", " -- --watch", " 2>&1"),
).map((pieces) => pieces.join(""));

function before(input: string): MatchInput {
  return { call: { kind: "shell", tool: "Bash", input } };
}

Deno.test("a command is matched however it is spelled and wherever it is run", async () => {
  await fc.assert(
    fc.property(within(spelled), (line) => match(NPM_TEST, before(line))?.kind === "command"),
    seeded(1000),
  );
});

Deno.test("a command that is only mentioned is never matched", async () => {
  const mention = fc.constantFrom(...MENTIONS).map((frame) => put(frame, "npm test"));

  await fc.assert(
    fc.property(within(mention), (line) => match(NPM_TEST, before(line)) === undefined),
    seeded(500),
  );
});

Deno.test("the hooks' index hides no lesson that matches, whatever the command line", async () => {
  await using box = await live();
  const lessons = ["npm test", "npm", "tail -5", "/usr/bin/npm --watch"]
    .map((command) => box.lesson(command, { scope: "global", triggers: { commands: [command] } }));
  const pieces = ["'", '"', "`", "$(", ")", "\\", "\n", "\\\n", "<<E", "#", "$'", "\0", "é", "&"];

  await fc.assert(
    fc.property(damagedText(within(spelled), pieces), (line) => {
      const ids = (among: typeof lessons) =>
        findHits(among, before(line)).map(({ lesson }) => lesson.id).sort();
      assert.deepEqual(ids(lessonsFor(box.store, before(line), undefined)), ids(lessons));
    }),
    seeded(1000),
  );
});
