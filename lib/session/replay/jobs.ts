/** The work of a replay that needs no store, so that any thread can do it. */

import { findRepeats } from "../../learn/themes/method/find_repeats.ts";
import { readSession } from "./read_session.ts";
import { startOf } from "./timeline.ts";

/** None has an effect, so doing one twice is harmless. */
export const JOBS = { startOf, readSession, findRepeats };

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<typeof JOBS[Name]>[0];
export type OutputOf<Name extends JobName> = ReturnType<typeof JOBS[Name]>;

export function runJob<Name extends JobName>(job: Name, input: InputOf<Name>): OutputOf<Name> {
  return (JOBS[job] as (input: InputOf<Name>) => OutputOf<Name>)(input);
}
