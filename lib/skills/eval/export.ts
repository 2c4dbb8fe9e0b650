/** A suite as cases for `claude plugin eval`, with an account of what that format cannot hold. */

import { posix, resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import { type Item, itemsUnder, textFile, writeNewFolder } from "../../base/files/tree.ts";
import { oneLine } from "../../base/text.ts";
import { hasSandbox } from "../../host/isolated.ts";
import {
  escapePattern,
  type Grader,
  type Invocation,
  isLiteralPath,
  ordinal,
  type PluginCase,
  pluginCaseFiles,
  pluginEvalInvocation,
} from "../../host/plugin_eval.ts";
import { jsonPattern } from "./json_pattern.ts";
import { freezeSuite } from "./run/frozen.ts";
import type { Case, Expectation, SuiteFile } from "./suite.ts";

/** An expectation that the exported case checks less strictly, or not at all. */
export interface Loss {
  case: string;
  kind: Expectation["kind"];
  reason: string;
}

export interface Export extends Invocation {
  directory: string;
  exported: string[];
  /** The cases with no expectation left. */
  skipped: string[];
  losses: Loss[];
}

interface Translation {
  grader?: Grader;
  lost?: string;
}

const NAME_LENGTH = 60;
const PATTERN_LENGTH = 20_000;

/** Writes the cases into `folder`, which must not exist yet. */
export function exportSuite(suite: SuiteFile, folder: string): Export {
  const { items } = freezeSuite(suite);
  const losses: Loss[] = [];
  const kept: { id: string; plugin: PluginCase; input: Item[] }[] = [];
  const skipped: string[] = [];
  for (const [index, one] of suite.cases.entries()) {
    const input = one.fixture === undefined ? [] : itemsUnder(items, `${one.fixture}/input`);
    const graders = one.expectations.flatMap((expected) => {
      const { grader, lost } = translate(expected, suite.skill, input);
      if (lost) losses.push({ case: one.id, kind: expected.kind, reason: lost });
      return grader ?? [];
    });
    const plugin = {
      ...describeCase(one, ordinal(index, suite.cases)),
      runs: suite.reps,
      hasInput: input.length > 0,
      graders,
    };
    if (graders.length > 0) kept.push({ id: one.id, plugin, input });
    else skipped.push(one.id);
  }
  if (kept.length === 0) {
    throw new UserError(
      ["`claude plugin eval` can check nothing in this suite:", ...losses.map(lossText)].join(
        "\n  ",
      ),
      "Add an expectation about a file or the answer, or use `compound eval compare`",
    );
  }
  const files = kept.flatMap(({ plugin, input }) => [
    ...pluginCaseFiles(plugin).map(({ path, text }) => textFile(`${plugin.name}/${path}`, text)),
    ...input.map((item) => ({ ...item, path: `${plugin.name}/input/${item.path}` })),
  ]);
  writeNewFolder(folder, files);
  return {
    directory: resolve(folder),
    exported: kept.map(({ id }) => id),
    skipped,
    losses,
    ...pluginEvalInvocation(kept.map(({ plugin }) => plugin), folder, hasSandbox()),
  };
}

export function lossText(loss: Loss): string {
  return oneLine(`${loss.case}, ${loss.kind}: ${loss.reason}`);
}

function describeCase(
  { id, prompt, plane, category, critical }: Case,
  number: string,
): Pick<PluginCase, "name" | "prompt" | "tags" | "works"> {
  // An id is any text. The number keeps apart those that come out alike as the name of a folder.
  const name = `${number}-${id.replace(/[^A-Za-z0-9]+/g, "-").slice(0, NAME_LENGTH)}`;
  const tags = [plane, category, ...critical ? ["critical"] : []];
  return { name, prompt, tags, works: plane === "execution" };
}

function translate(expected: Expectation, skill: string, input: readonly Item[]): Translation {
  switch (expected.kind) {
    case "file_exists":
    case "file_not_exists":
      return presence(expected.path, expected.kind === "file_exists", input);
    case "json_equals":
      return jsonContent(expected.path, jsonPattern(expected.value));
    case "file_contains":
      return { grader: { readable: expected.path, pattern: escapePattern(expected.value) } };
    case "command_run":
    case "command_not_run":
      return {
        grader: { runs: expected.value, wanted: expected.kind === "command_run" },
        lost: "no grader parses a command. Its words must stand side by side, and may be mere text",
      };
    case "file_sha256":
      return existenceOnly(expected.path, "no grader takes a digest");
    case "stdout_contains":
    case "stdout_not_contains":
      return { grader: { says: expected.value, wanted: expected.kind === "stdout_contains" } };
    case "selected_skill":
      return { grader: { fires: expected.value ?? skill, wanted: expected.value !== null } };
    case "validator":
      return { lost: "no grader runs a program" };
    case "stdout_equals":
    case "exit_code":
      return { lost: "a live host does not show the task's own output or exit code" };
  }
}

function jsonContent(path: string, pattern: string): Translation {
  if (pattern.length > PATTERN_LENGTH) return existenceOnly(path, "it is too large for a pattern");
  return {
    grader: { readable: path, pattern },
    lost: "no grader parses JSON. A pattern stands in, which a repeated key or 4.2e1 can mislead",
  };
}

function existenceOnly(path: string, cause: string): Translation {
  return { grader: { readable: path }, lost: `${cause}. Only that ${path} exists is checked` };
}

function presence(typed: string, wanted: boolean, input: readonly Item[]): Translation {
  const path = posix.join(typed, ".");
  const given = input.find((item) => item.path === path);
  if (!given && isLiteralPath(path)) return { grader: { created: path, wanted } };
  if (wanted && (!given || given.bytes)) return { grader: { readable: path } };
  return {
    lost: given ? "its grader sees only what a run creates" : "its grader would take it for a glob",
  };
}
