/** What the engine needs to know of a program that answers a case. */

import type { Ended } from "../../../base/child.ts";
import type { RunProgram } from "../run/process.ts";
import type { Configuration, Policy, Usage } from "../run/record.ts";

export interface Host {
  /** Whether a model answers, and so whether a run costs money. */
  live: boolean;
  /** Whether it says which skills fired. If not, routing cases are not run. */
  reportsSkills: boolean;
  /** Whether it says what an attempt cost. If not, there can be no ceiling in dollars. */
  reportsCost: boolean;
  /** What it needs of a case's fixture and does not find. Throws if what it finds is wrong. */
  obstacleIn?(fixture: string | undefined, configuration: Configuration): string | undefined;
  /** Finds the program, and spends nothing. */
  connect(options: ConnectOptions): Promise<Connection | Unavailable>;
}

export interface ConnectOptions {
  /** The program that the person named, in place of the usual one. */
  executable?: string;
  policy: Policy;
  /** Runs a program in an empty folder, to ask for its version or its help. */
  start: RunProgram;
}

export interface Connection {
  version: string | null;
  /** What the policy promises and this machine cannot enforce. It is shown before the yes. */
  caveat?: string;
  attempt(task: Task): Promise<Answer | Unavailable>;
}

/** Why nothing could be run. It becomes `not_run`. */
export interface Unavailable {
  unavailable: string;
}

export interface Task {
  /** For an execution case it begins with the skill's text, so that routing plays no part. */
  prompt: string;
  configuration: Configuration;
  /** The only folder that the model may change. */
  workspace: string;
  /** An empty folder outside the workspace, for the host's own files. */
  scratch: string;
  /** The case's fixture. It may hold the right answers, so no model may learn where it is. */
  fixture?: string;
  /** A throwaway copy of the arm's skill. If `listed`, the model is to find it by itself. */
  skill?: { name: string; folder: string; listed: boolean };
  model?: string;
  /** The dollars that this attempt may cost. */
  allowance?: number;
  /** Runs a program in the workspace, within the time limit and with a minimal environment. */
  start: RunProgram;
}

export interface Answer extends Usage, Pick<Ended, "stdout" | "stderr"> {
  exit_code: number | null;
  /** The skills that fired, without a namespace. Null if the host cannot tell. */
  skills: string[] | null;
  /** The command lines that the model gave to a shell. */
  commands: string[];
  model: string | null;
  /** Why the answer says nothing of the skill. It becomes `infra_error`. */
  problem?: string;
  /** The host stopped because the allowance was used up. */
  overAllowance?: boolean;
}
