/** One repetition of one case, in a workspace of its own. */

import { join, posix } from "node:path";
import { messageOf } from "../../../base/errors.ts";
import { sha256 } from "../../../base/files/digest.ts";
import { scratchFolder } from "../../../base/files/scratch.ts";
import { itemsUnder, writeItems } from "../../../base/files/tree.ts";
import { parseCommand } from "../../../base/shell/parse.ts";
import { matchingParts } from "../../../learn/triggers/command_form.ts";
import type { Answer, Connection, Task } from "../hosts/host.ts";
import { type Case, isAboutCommand } from "../suite.ts";
import { suiteFilesOf } from "./journal.ts";
import { LIMITS } from "./limits.ts";
import type { Attempt } from "./plan.ts";
import { type ProcessLimits, starter } from "./process.ts";
import { isIntact, type Observation, type Run } from "./record.ts";
import { runValidators } from "./validators.ts";
import {
  artifactsOf,
  changesBetween,
  type Contents,
  contentsOf,
  cutOutwardLinks,
  kept,
} from "./workspace.ts";

export interface AttemptOptions {
  connection: Connection;
  journal: Run;
  timeoutSeconds: number;
  allowance?: number;
  stop: AbortSignal;
}

export interface AttemptResult {
  observation: Observation;
  /** The ceiling cut it short, so it is paid for and says nothing. */
  overAllowance?: boolean;
}

export function notRun({ one, rep }: Attempt, reason: string | null): Observation {
  return {
    case_id: one.id,
    rep,
    status: "not_run",
    reason,
    stdout: "",
    stdout_digest: sha256(""),
    stdout_found: [],
    stderr: "",
    exit_code: null,
    skills: null,
    artifacts: [],
    changes: { added: [], modified: [], removed: [] },
    validators: [],
    model: null,
    turns: null,
    tokens: null,
    cost_usd: null,
    duration_ms: 0,
  };
}

/** Whatever goes wrong on the way becomes an `infra_error`, and never a result. */
export async function makeAttempt(attempt: Attempt, terms: AttemptOptions): Promise<AttemptResult> {
  using scratch = scratchFolder();
  const { connection, journal, timeoutSeconds, allowance, stop } = terms;
  const confines = {
    cwd: join(scratch.path, "workspace"),
    temporary: join(scratch.path, "tmp"),
    stop,
  };
  const observation = notRun(attempt, null);
  try {
    const task = layOut(attempt, scratch.path, confines, journal);
    const before = contentsOf(task.workspace);
    const late = AbortSignal.timeout(timeoutSeconds * 1000);
    const start = starter({ ...confines, stop: AbortSignal.any([stop, late]) });
    const began = performance.now();
    const answer = await connection.attempt({ ...task, allowance, start });
    if ("unavailable" in answer) return { observation: notRun(attempt, answer.unavailable) };

    const duration_ms = Math.round(performance.now() - began);
    Object.assign(observation, factsOf(answer, attempt.one), { duration_ms });
    if (answer.overAllowance) return { observation, overAllowance: true };
    if (late.aborted) throw new Error(`The host did not end within ${timeoutSeconds} s`);
    stop.throwIfAborted();
    if (answer.problem) throw new Error(answer.problem);
    Object.assign(observation, await inspect(attempt.one, before, confines, journal));
    return { observation };
  } catch (error) {
    return {
      observation: { ...observation, status: "infra_error", reason: kept(messageOf(error)) },
    };
  }
}

function layOut(
  { run: { frozen, skill, setup }, one }: Attempt,
  root: string,
  { cwd, temporary }: ProcessLimits,
  { directory }: Run,
): Omit<Task, "start"> {
  const scratch = join(root, "host");
  const folder = join(root, "skills", setup.skill);
  const { fixture } = one;
  writeItems(cwd, fixture ? itemsUnder(frozen.items, posix.join(fixture, "input")) : []);
  for (const empty of [scratch, temporary]) Deno.mkdirSync(empty);
  if (skill) writeItems(folder, skill.tree);
  const listed = one.plane === "routing";
  return {
    prompt: skill && !listed ? withSkill(one.prompt, skill.text, folder) : one.prompt,
    configuration: setup.configuration,
    workspace: cwd,
    scratch,
    fixture: fixture && join(suiteFilesOf(directory), fixture),
    skill: skill && { name: setup.skill, folder, listed },
    model: setup.model ?? undefined,
  };
}

function withSkill(prompt: string, text: string, folder: string): string {
  return `Follow this skill for the request after it. Its other files are in ${folder}\n\n` +
    `<skill>\n${text.trim()}\n</skill>\n\n${prompt}`;
}

function factsOf(answer: Answer, { expectations }: Case): Partial<Observation> {
  const { stdout, stderr, exit_code, skills, model, turns, tokens, cost_usd } = answer;
  const sought = expectations.flatMap((each) =>
    each.kind === "stdout_contains" || each.kind === "stdout_not_contains" ? [each.value] : []
  );
  const parts = answer.commands.flatMap((line) => parseCommand(line));
  const commands = expectations.filter(isAboutCommand).map(({ value }) => value);
  return {
    commands_found: commands.filter((value) => matchingParts(value, {}, parts).length > 0),
    stdout: kept(stdout, LIMITS.outputCharacters),
    stdout_digest: sha256(stdout),
    stdout_found: sought.filter((value) => stdout.includes(value)),
    stderr: kept(stderr, LIMITS.outputCharacters),
    exit_code,
    skills,
    model,
    turns,
    tokens,
    cost_usd,
  };
}

/** Records the workspace, then lets the validators look at it. They may not change it. */
async function inspect(
  one: Case,
  before: Contents,
  confines: ProcessLimits,
  journal: Run,
): Promise<Partial<Observation>> {
  const workspace = confines.cwd;
  const after = contentsOf(workspace);
  const changes = changesBetween(before, after);
  const artifacts = artifactsOf(workspace, after, one, [...changes.added, ...changes.modified]);
  const found = { status: "completed", changes, artifacts } as const;
  if (!one.expectations.some(({ kind }) => kind === "validator")) return found;
  if (!isIntact(journal)) {
    return {
      status: "integrity_error",
      reason: "The run's copy of the suite or skill was changed",
    };
  }

  cutOutwardLinks(workspace, after);
  const shown = contentsOf(workspace);
  const source = {
    folder: suiteFilesOf(journal.directory),
    allowed: journal.manifest.allowed_validators,
  };
  const validators = await runValidators(one, source, confines);
  confines.stop.throwIfAborted();
  const [touched] = Object.values(changesBetween(shown, contentsOf(workspace))).flat();
  if (touched === undefined) return { ...found, validators };
  const reason = `A validator changed ${touched} in the workspace`;
  return { ...found, validators, status: "integrity_error", reason };
}
