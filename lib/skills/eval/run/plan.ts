/** Everything about some runs that can be settled for free, so that a person can say yes to it. */

import { resolve } from "node:path";
import { INTERRUPTED, onInterrupt } from "../../../base/child.ts";
import { messageOf, UserError } from "../../../base/errors.ts";
import { requireWritableFolder } from "../../../base/files/folders.ts";
import { scratchFolder } from "../../../base/files/scratch.ts";
import { digestOfTree } from "../../skill/tree.ts";
import type { Connection, Host, Unavailable } from "../hosts/host.ts";
import { type HostName, HOSTS } from "../hosts/table.ts";
import { type Case, isAboutCommand } from "../suite.ts";
import { type Arm, loadArm, type LoadedArm } from "./arm.ts";
import { findJournal, type Journal } from "./journal.ts";
import { DEFAULTS } from "./limits.ts";
import { starter } from "./process.ts";
import type { Manifest, Policy, Setup } from "./record.ts";
import { requireShellLineEnds, sortValidators } from "./validators.ts";

export interface RunOptions {
  runsDir: string;
  host: HostName;
  policy: Policy;
  model?: string;
  executable?: string;
  timeoutSeconds?: number;
  /** As the person typed them. */
  allowedValidators?: readonly string[];
  jobs?: number;
  /** In dollars, for all the runs together, with what they cost before they were resumed. */
  maxCost?: number;
  /** Take up a finished run of the same setup too, and not only one that was cut short. */
  reuseFinished?: boolean;
}

export interface PlannedRun extends LoadedArm {
  setup: Setup;
  /** The earlier run that this one goes on with. */
  earlier?: Journal;
}

export interface Attempt {
  run: PlannedRun;
  one: Case;
  /** The place of the case in its suite, from 0. */
  position: number;
  rep: number;
  /** Why the host will not be asked. */
  unavailable?: string;
}

/** It holds the runs that it resumes, until it is disposed. */
export interface Plan extends Disposable {
  options: RunOptions;
  host: Host;
  connection: Connection | Unavailable;
  runs: PlannedRun[];
  /** What is left to do. The arms take turns, so that an outage or the ceiling meets them alike. */
  attempts: Attempt[];
  /** In dollars, if the host reports cost. */
  ceiling?: number;
  spent: number;
  /** The validators that will not run. */
  barred: string[];
}

const CONNECT_MS = 60_000;

export async function planRuns(arms: readonly Arm[], given: RunOptions): Promise<Plan> {
  const options = { ...given, runsDir: resolve(given.runsDir) };
  const host = hostFor(options);
  const loaded = arms.map((arm) => loadArm(arm, host, options.runsDir));
  requireWritableFolder(options.runsDir);
  const connection = await connect(host, options);
  const validators = arms.map(({ suite }) =>
    sortValidators(suite, options.allowedValidators ?? [])
  );
  const statuses: Manifest["status"][] = ["running", "stopped"];
  if (options.reuseFinished) statuses.push("finished");

  using held = new DisposableStack();
  const runs = arms.map(({ configuration, track = "visible" }, index): PlannedRun => {
    const { frozen, skill } = loaded[index]!;
    const { allowed } = validators[index]!;
    requireShellLineEnds(frozen, allowed);
    const setup: Setup = {
      skill: frozen.suite.skill,
      configuration,
      track,
      suite_digest: frozen.digest,
      skill_digest: skill ? digestOfTree(skill.tree) : null,
      host: options.host,
      live: host.live,
      host_version: "version" in connection ? connection.version : null,
      model: options.model ?? null,
      policy: options.policy,
      allowed_validators: allowed,
    };
    const earlier = held.use(findJournal(options.runsDir, setup, statuses));
    return { ...loaded[index]!, setup, earlier };
  });
  const locks = held.move();
  return {
    options,
    host,
    connection,
    runs,
    attempts: runs.flatMap((run) => attemptsLeft(run, host, connection))
      .sort((a, b) => a.rep - b.rep || a.position - b.position),
    ceiling: host.reportsCost ? options.maxCost ?? DEFAULTS.maxCost : undefined,
    spent: runs.reduce((sum, { earlier }) => sum + (earlier?.manifest.spent_usd ?? 0), 0),
    barred: [...new Set(validators.flatMap(({ barred }) => barred))],
    [Symbol.dispose]: () => locks.dispose(),
  };
}

/** Why this host cannot answer this case, if it cannot. */
function obstacle(host: Host, { setup, obstacles }: PlannedRun, one: Case): string | undefined {
  if (!host.live) return obstacles.get(one.id);
  if (one.plane === "routing" && !host.reportsSkills) {
    return `The ${setup.host} host does not report which skills fire`;
  }
  if (setup.policy === "read-only" && one.expectations.some((each) => "path" in each)) {
    return "The case expects files, which needs --policy workspace-write";
  }
  if (setup.policy === "read-only" && one.expectations.some(isAboutCommand)) {
    return "The case is about commands, which needs --policy workspace-write";
  }
  return undefined;
}

function attemptsLeft(run: PlannedRun, host: Host, connection: Plan["connection"]): Attempt[] {
  const { cases, reps } = run.frozen.suite;
  const completed = (run.earlier?.observations ?? []).filter(({ status }) =>
    status === "completed"
  );
  const done = new Set(completed.map(({ case_id, rep }) => `${rep} ${case_id}`));
  return cases.flatMap((one, position) => {
    const unavailable = "unavailable" in connection
      ? connection.unavailable
      : obstacle(host, run, one);
    return Array.from({ length: reps }, (_, index) => index + 1)
      .filter((rep) => !done.has(`${rep} ${one.id}`))
      .map((rep) => ({ run, one, position, rep, unavailable }));
  });
}

function hostFor({ host: name, maxCost }: RunOptions): Host {
  const host: Host = HOSTS[name];
  if (maxCost !== undefined && host.live && !host.reportsCost) {
    throw new UserError(
      `The ${name} host does not report cost, so it cannot keep to a ceiling`,
      "Leave out --max-cost",
    );
  }
  return host;
}

async function connect(
  host: Host,
  { executable, policy }: RunOptions,
): Promise<Plan["connection"]> {
  using scratch = scratchFolder();
  using interrupt = listenForInterrupt();
  const stop = AbortSignal.any([interrupt.signal, AbortSignal.timeout(CONNECT_MS)]);
  const start = starter({ cwd: scratch.path, temporary: scratch.path, stop });
  return await host.connect({ executable, policy, start })
    .catch((error) => ({ unavailable: `The host could not be started: ${messageOf(error)}` }))
    .finally(() => interrupt.signal.throwIfAborted());
}

/** Until it is disposed, Ctrl-C aborts the signal instead of ending this process at once. */
export function listenForInterrupt(): Disposable & { signal: AbortSignal } {
  const controller = new AbortController();
  const next = "Give the same command again, and it goes on from there";
  const abort = (): void =>
    controller.abort(new UserError("The run was interrupted", next, INTERRUPTED));
  return { ...onInterrupt(abort), signal: controller.signal };
}
