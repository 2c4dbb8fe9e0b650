/** Reading an execution log: Markdown tables with a step in each row. */

import { lastSegment, toForwardSlashes } from "../../base/paths.ts";

/** `7`, `007`, `#7`, `7.`, `Step 7` or `step-007`, and `7.1` or `7a` for a part of a step. */
const STEP_NUMBER = /^(?:step[ -]?)?#?(\d{1,6})((?:\.\d{1,3})*[a-z]?)[.:)]?$/;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
const HEADER_RULE = /^[\s|:-]+$/;

export function isExecutionLog(path: string): boolean {
  return lastSegment(toForwardSlashes(path)).toLowerCase() === "execution-log.md";
}

/** The steps that a log calls complete, each by its number in three digits or more. */
export function completeSteps(log: string): Set<string> {
  const steps = new Set<string>();
  let above: string[] = [];
  let statusColumn = -1;
  for (const line of shownLines(log)) {
    const cells = cellsOf(line);
    if (cells.length < 2) statusColumn = -1;
    else if (HEADER_RULE.test(line)) statusColumn = above.indexOf("status");
    above = cells;

    const [, number, part] = STEP_NUMBER.exec(cells[0] ?? "") ?? [];
    const statuses = statusColumn > 0 ? [cells[statusColumn] ?? ""] : cells.slice(1);
    if (number && statuses.some(saysComplete)) {
      steps.add(String(Number(number)).padStart(3, "0") + part);
    }
  }
  return steps;
}

/** The word alone, or among marks such as a tick. */
function saysComplete(status: string): boolean {
  return /^[^\p{L}\p{N}~?]*completed?[^\p{L}\p{N}~?]*$/u.test(status);
}

/** The lines outside code blocks and comments, where a log keeps its examples. */
function* shownLines(log: string): Generator<string> {
  let closer: string | undefined;
  for (const line of log.split("\n")) {
    if (closer === undefined) {
      closer = FENCE.exec(line)?.[1] ?? (/^\s*<!--(?!.*-->)/.test(line) ? "-->" : undefined);
      yield closer === undefined ? line : "";
    } else if (line.includes(closer)) closer = undefined;
  }
}

/** The cells of a row in lower case, without emphasis or the targets of links. */
function cellsOf(line: string): string[] {
  return line.trim().replace(/^\|/, "").split(/(?<!\\)\|/).map((cell) =>
    cell.trim().replace(/^\[([^\]]*)\]\(.*\)$/, "$1").replace(/[*_`]/g, "").toLowerCase()
  );
}
