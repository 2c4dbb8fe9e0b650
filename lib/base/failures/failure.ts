/** What is known of a failure. */

import { shortId } from "../short_id.ts";
import type { Cause } from "./causes.ts";

/** What makes two failures the same. */
export interface Signature {
  /** The program and subcommand that failed, or the name of the skill or tool. */
  key: string;
  errorClass: string;
}

/** A failure, reduced to what mining and matching need. It holds no secret. */
export interface Failure extends Signature {
  /** The id of the signature. */
  signature: string;
  cause: Cause;
  /** Which part of a shell command failed. */
  part: number;
  line: string;
  /** The lines around the decisive one and at the end, where advice is. Empty for a test. */
  excerpt: string;
}

export function signatureId({ key, errorClass }: Signature): string {
  return /^[a-z ]+ #([0-9a-f]{10})$/.exec(errorClass)?.[1] ?? shortId(key, errorClass);
}

/** A signature that matches the same failures, with `label` and its id in place of their words. */
export function concealSignature(signature: Signature, label: string): Signature {
  return { key: signature.key, errorClass: `${label} #${signatureId(signature)}` };
}

/** Whether the program ran, and found fault with the code. */
export function isAboutCode({ cause }: Failure): boolean {
  return cause === "test" || cause === "code";
}
