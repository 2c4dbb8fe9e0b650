const MEGABYTE = 1_000_000;

export const LIMITS = {
  /** Of the SKILL.md that goes into a prompt. */
  skillTextBytes: MEGABYTE / 2,
  /** What is kept of an answer. */
  outputCharacters: MEGABYTE,
  /** What is kept of a JSON file, and of a validator's output. */
  excerptCharacters: 2_000,
  /** What is read of a program's output. An event stream repeats every file that was read. */
  streamBytes: 64 * MEGABYTE,
  /** The paths that are listed as added, as modified and as removed. */
  changes: 1_000,
  timeoutSeconds: 1_800,
  jobs: 16,
} as const;

export const DEFAULTS = { timeoutSeconds: 300, jobs: 1, maxCost: 5 } as const;
