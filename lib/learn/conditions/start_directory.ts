/** A hook is told of a finished command with the directory that it ended in, not the one it began in. */

import { normalizePath } from "../../base/paths.ts";
import { runsOf } from "../../store/project/runs.ts";

/** Stands for a folder that a command went up out of, whose name is lost. */
const LEFT = "/…";
const DEEPEST = 16;

/**
 * Where a command that ended in `cwd` began, by undoing its relative `cd`s. Only the main
 * conversation's shell moves, and only if the command exits with 0.
 */
export function startDirectory(input: string, cwd: string): string {
  if (!/\b(?:cd|pushd)\s+["']?[^\s"'/~$]/.test(input)) return cwd;
  const end = runsOf(`${input}\n:`, LEFT.repeat(DEEPEST)).at(-1)?.directory;
  if (!end?.startsWith(LEFT)) return cwd;
  const stayed = normalizePath(end).split(LEFT);
  const down = stayed.pop()!;
  // The host takes a shell that left the project back, and then `cwd` is no such end.
  if (!cwd.endsWith(down)) return cwd;
  return cwd.slice(0, cwd.length - down.length) + LEFT.repeat(DEEPEST - stayed.length);
}
