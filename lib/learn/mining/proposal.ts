/** Putting a recovery into words: what fails, and the least change that works. */

import { unmatchedGlob } from "../../base/failures/bad_argument.ts";
import type { Failure, Signature } from "../../base/failures/failure.ts";
import {
  argumentsOf,
  keyOf,
  launches,
  type Part,
  programOf,
  wrappersOf,
} from "../../base/shell/part.ts";
import { IDLE_WRAPPERS } from "../../base/shell/wrappers.ts";
import { isRearranged, isRequoted } from "./arguments.ts";
import { forces } from "./bypass.ts";
import type { CommandChange } from "./change.ts";
import type { ParsedFailure } from "./counterpart.ts";
import { failingForm, stepsInFront, stripLocalPaths, workingForm } from "./forms.ts";
import type { Respelling } from "./respelling.ts";
import { altersShell } from "./steps.ts";
import { symptom } from "./symptom.ts";

/** A lesson as one piece of evidence would have it. */
export interface Proposal {
  text: string;
  /** The failure that it answers. A refusal has none. */
  signature?: Signature;
  /** The call that fails, as a command trigger. */
  command?: string;
  /** The working form, with placeholders such as `<path>`. */
  fix?: string;
  /** The error itself suggested the fix. */
  named?: boolean;
}

/** The lesson in a call that was made differently. */
export function proposeChange(
  attempt: ParsedFailure,
  change: CommandChange,
  root: string,
): Proposal {
  const { failure, failed } = attempt;
  if (change.respelling) return proposeRespelling(attempt, change.respelling);
  const subject = failingForm(attempt, failure.cause === "usage" ? change.rejected : []);
  const { advice, fix } = otherWrapper(attempt, change) ?? omission(attempt, change) ??
    replacement(attempt, change, root);
  const text = `${symptom(subject, failure)} ${advice}`;
  // A trigger takes no notice of order, so it would stop the working form too.
  const command = isRearranged(failed, change.part) ? undefined : subject;
  return { text, signature: signatureOf(failure), command, fix, named: change.named };
}

function proposeRespelling(attempt: ParsedFailure, respelling: Respelling): Proposal {
  const { offending, working, advice } = respelling;
  const call = failingForm(attempt);
  const command = `${call} ${offending}`;
  // An error about a glob quotes it, which reads better than the trigger does.
  const subject = unmatchedGlob(attempt.failure.line) ? call : command;
  const text = `${symptom(subject, attempt.failure)} ${advice}`;
  const fix = working && `${call} ${working}`;
  return { text, signature: signatureOf(attempt.failure), command, fix };
}

interface Remedy {
  advice: string;
  fix?: string;
}

/** The remedy, if a wrapper that forms leave out, such as `timeout`, goes by another name or path. */
function otherWrapper(
  { failure: { cause, key } }: ParsedFailure,
  { part }: CommandChange,
): Remedy | undefined {
  if (cause !== "missing" || !IDLE_WRAPPERS.has(key)) return undefined;
  const name = part.starts.slice(0, -1).map((start) => part.words[start]!)
    .find((word) => word !== key && word.endsWith(key));
  // As a fix, the name keeps a trigger from stopping the same program called by its path.
  return name === undefined ? undefined : { advice: `Use \`${name}\` instead.`, fix: name };
}

/** The remedy, if all that it takes is to leave something out. */
function omission({ failure, failed }: ParsedFailure, change: CommandChange): Remedy | undefined {
  const { part, ways, added, rejected } = change;
  const lostWrapper = failure.cause === "missing" && programOf(failed) !== failure.key &&
    keyOf(part) === keyOf(failed) &&
    (part.starts.length < failed.starts.length ||
      !launches(part, failure.key) && wrappersOf(part).join() === wrappersOf(failed).join());
  if (lostWrapper) return { advice: "Run the command without it." };
  const lostOption = ways.join() === "option" && added.length === 0;
  return lostOption ? { advice: `Leave out \`${rejected.join(" ")}\`.` } : undefined;
}

function replacement(attempt: ParsedFailure, change: CommandChange, root: string): Remedy {
  const steps = stepsInFront(attempt, change, root);
  const fix = stripLocalPaths([...steps, workingForm(attempt, change)].join(" && "), root);
  if (change.ways.join() === "step" && !change.steps.some(altersShell)) {
    return { advice: `Run \`${stripLocalPaths(steps.join(" && "), root)}\` first.`, fix };
  }
  // A missing program is missing whatever is asked of it, and one whole call makes that concrete.
  const example = keyOf(change.part);
  if (attempt.failure.cause === "missing" && example.startsWith(`${fix} `)) {
    return { advice: `Use \`${fix}\` instead, as in \`${example}\`.`, fix };
  }
  const prefix = programOf(attempt.failed);
  // A missing launcher has other uses, for which this fix would be wrong.
  if (attempt.failure.cause === "missing" && prefix !== attempt.failure.key) {
    const use = [...wrappersOf(attempt.failed), prefix].join(" ");
    if (use.startsWith(attempt.failure.key)) {
      return { advice: `For \`${use}\`, use \`${fix}\` instead.`, fix };
    }
  }
  // The trigger is the prefix with any arguments, so one whole call can only be an example.
  if (argumentsOf(attempt.failed)[0] === programOf(change.part) && !launches(change.part, prefix)) {
    const known = wrappersOf(attempt.failed);
    const added = wrappersOf(change.part).filter((each) => !known.includes(each)).join(" ");
    const action = added ? `Write \`${added}\` in place of` : "Leave out";
    return { advice: `${action} \`${prefix}\`, as in \`${fix}\`.`, fix };
  }
  return { advice: adviceToUse(`\`${fix}\``, attempt.failed, change), fix };
}

function adviceToUse(form: string, failed: Part, { part, ways, added }: CommandChange): string {
  if (forces(part, added)) return `If that is really what you mean to do, use ${form}.`;
  if (ways.includes("operand")) {
    if (isRequoted(failed, part)) return `Quote the argument, as in ${form}.`;
    if (isRearranged(failed, part)) return `Move the option, as in ${form}.`;
  }
  return `Use ${form} instead.`;
}

/** The lesson in a step that the error asked for, after which the same call passed. */
export function proposeStep(attempt: ParsedFailure, step: Part, root: string): Proposal {
  const command = failingForm(attempt);
  const first = stripLocalPaths(step.typed.join(" "), root);
  return {
    text: `${symptom(command, attempt.failure)} Run \`${first}\` first.`,
    signature: signatureOf(attempt.failure),
    command,
    fix: `${first} && ${command}`,
    named: true,
  };
}

/** The lesson in a skill or MCP call that was made differently. */
export function proposeForTool(failure: Failure, advice: string): Proposal {
  return { text: `${symptom(failure.key, failure)} ${advice}`, signature: signatureOf(failure) };
}

function signatureOf({ key, errorClass }: Failure): Signature {
  return { key, errorClass };
}
