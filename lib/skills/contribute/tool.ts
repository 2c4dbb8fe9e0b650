/** Running `gh` and `git`, which must never wait for a person. */

import {
  type ChildOptions,
  type Ended,
  INTERRUPTED,
  outputTail,
  runChild,
} from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import { UNATTENDED_GH } from "../../base/gh.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { findProgram } from "../../host/program.ts";
import { type Failure, Refusal } from "./refusal.ts";

/** A piece of work, as the subject of a sentence, and what it means if that fails. */
export interface ToolTask {
  what: string;
  failure: Failure;
  nextStep: string;
}

/** Enough to clone a large repository, or to list all of its pull requests. */
const TIMEOUT_MS = 600_000;

const UNATTENDED = { ...UNATTENDED_GH, GIT_TERMINAL_PROMPT: "0" };

const SOURCES = { gh: "https://cli.github.com", git: "https://git-scm.com" };

export function findTool(name: keyof typeof SOURCES): string {
  const path = findProgram(name);
  if (path) return path;
  throw new Refusal(`no_${name}`, `${name} is not on PATH`, `Install it from ${SOURCES[name]}`);
}

/** A step that changes nothing beyond this machine. */
export function lookup(what: string): ToolTask {
  return { what, failure: "lookup_failed", nextStep: "Nothing was written. Try again" };
}

/** A step that changes something on GitHub. */
export function write(what: string, nextStep: string): ToolTask {
  return { what, failure: "write_failed", nextStep };
}

/** Runs a tool, however that ends, unless it takes too long. */
export async function runTool(
  step: ToolTask,
  command: readonly [string, ...string[]],
  { env, input }: Pick<ChildOptions, "env" | "input"> = {},
): Promise<Ended> {
  const options = { timeoutMs: TIMEOUT_MS, env: { ...UNATTENDED, ...env }, input };
  return await runChild(step.what, command, options).catch((error) => {
    if (!(error instanceof UserError) || error.exitCode === INTERRUPTED) throw error;
    throw new Refusal(step.failure, error.message, step.nextStep);
  });
}

/** What a tool printed, if it succeeded. */
export function outputOf({ what, failure, nextStep }: ToolTask, ended: Ended): string {
  if (ended.code === 0) return ended.stdout;
  const said = outputTail({ ...ended, stderr: maskSecrets(ended.stderr), stdout: "" });
  throw new Refusal(failure, `${what} failed${said}`, nextStep);
}
