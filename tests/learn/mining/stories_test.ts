import assert from "node:assert/strict";
import { match } from "../../../lib/learn/lessons/match.ts";
import { ARGUMENTS, NOT_ARGUMENTS } from "./stories/arguments.ts";
import { BUILDS } from "./stories/builds.ts";
import { BYPASSES } from "./stories/bypasses.ts";
import { GIT } from "./stories/git.ts";
import { MISSES } from "./stories/misses.ts";
import { MOMENTS } from "./stories/moments.ts";
import { PACKAGES } from "./stories/packages.ts";
import { SHELLS } from "./stories/shells.ts";
import { SLIPS } from "./stories/slips.ts";
import { TOOLS } from "./stories/tools.ts";
import { WORK } from "./stories/work.ts";
import { evidenceIn, indexed, lessonsIn } from "./story.ts";

for (const { name, calls, lesson } of [...PACKAGES, ...BUILDS, ...GIT, ...SHELLS, ...TOOLS]) {
  Deno.test(`the fix is learned when ${name}`, () => {
    assert.deepEqual(lessonsIn(...calls), [lesson]);
  });
}

for (const { name, calls, lesson, command } of ARGUMENTS) {
  Deno.test(`the trigger tells the failure from its fix when ${name}`, () => {
    const proposals = evidenceIn(...calls).map(({ proposal }) => proposal);
    assert.deepEqual(proposals.map(({ text, command }) => [text, command]), [[lesson, command]]);

    const { fix } = proposals[0]!;
    const triggers = { commands: [command], fixes: fix ? [fix] : [], exact: true };
    const fired = indexed(...calls).map((call) => match(triggers, { call }) !== undefined);
    assert.deepEqual(fired, [true, false]);
  });
}

for (const { name, calls } of [...WORK, ...SLIPS, ...MOMENTS, ...BYPASSES, ...NOT_ARGUMENTS]) {
  Deno.test(`nothing is learned when ${name}`, () => {
    assert.deepEqual(lessonsIn(...calls), []);
  });
}

for (const { name, calls, advice } of MISSES) {
  Deno.test(`nothing wrong is learned when ${name}`, () => {
    assert.deepEqual(lessonsIn(...calls).filter((lesson) => !advice.test(lesson)), []);
  });
}
