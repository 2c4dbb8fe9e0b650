import { UserError } from "../../base/errors.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine, shorten } from "../../base/text.ts";

/** Something that keeps a lesson file from working. */
export interface Problem {
  /** Its path inside the checkout. */
  file: string;
  /** Null when the fault is not on any line, as with a wrong name. */
  line: number | null;
  message: string;
  nextStep: string;
}

/** A mistake on one line of a file. */
export class LineError extends UserError {
  constructor(readonly line: number, cause: string, nextStep: string) {
    super(cause, nextStep);
  }
}

/** Does `work`, and puts any mistake that has no line yet on this one. */
export function onLine<Result>(line: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof LineError || !(error instanceof UserError)) throw error;
    throw new LineError(line, error.message, error.nextStep);
  }
}

/** A mistake as the problem of a file. It may quote the file, so it is masked and kept short. */
export function problemOf(file: string, error: UserError): Problem {
  return {
    file: oneLine(file),
    line: error instanceof LineError ? error.line : null,
    message: shorten(oneLine(maskSecrets(error.message)), 400),
    nextStep: error.nextStep,
  };
}

/** A problem's place, as editors and CI logs link it. */
export function placeOf({ file, line }: Problem): string {
  return line === null ? file : `${file}:${line}`;
}
