/** The files that a command line plainly writes: by a redirect, `sed -i`, `tee`, `cp` or `mv`. */

import { lastSegment, normalizePath } from "../../base/paths.ts";
import { editsFile } from "../../base/shell/effects.ts";
import { argumentsOf, type Part, programOf } from "../../base/shell/part.ts";
import { pathNamedBy, type Run } from "../../store/project/runs.ts";
import type { Occasion } from "./condition.ts";

/** One of these is in every command that edits. */
export const EDIT_WORDS = [">", "sed", "perl", "tee", "cp", "mv"];

export interface ShellEdit {
  path: string;
  /** Its text was written in the command line, and is no copy or output of a program. */
  authored: boolean;
}

type Word = Part["redirectedTo"][number];

const LONGEST_SCRIPT = 10_000;
const STREAM_EDITOR = /^(?:g?sed|perl)$/;

/** The edits of one of a command line's `runs`. */
export function shellEditsOf(run: Run, runs: readonly Run[]): ShellEdit[] {
  const { part, directory } = run;
  const program = programOf(part);
  const source = program === "tee" ? runs[runs.indexOf(run) - 1]?.part ?? part : part;
  const authored = STREAM_EDITOR.test(program) ||
    /^(?:echo|printf|cat|tee)$/.test(programOf(source));
  return [...part.redirectedTo, ...writtenOperands(part)].flatMap(({ word, typed }) => {
    // The shell expands a wildcard to files of the same folder and kind, which a glob tells as well.
    const path = pathNamedBy({ word, typed: typed.replace(/[*?]/g, "_") }, directory);
    return path && !path.startsWith("/dev/") ? { path: normalizePath(path), authored } : [];
  });
}

function writtenOperands(part: Part): Word[] {
  const program = programOf(part);
  const first = part.starts.at(-1)! + 1;
  const args = argumentsOf(part).map((word, index) => ({
    word,
    typed: part.typed[first + index]!,
  }));
  const operands = args.filter(({ word }) => word !== "" && !word.startsWith("-"));
  if (program === "tee") return operands;
  if (program === "cp" || program === "mv") {
    const folder = args.find((_, index) => /^-[a-z]*t$/.test(args[index - 1]?.word ?? ""));
    const target = folder ?? operands.at(-1);
    if (!target) return [];
    const sources = operands.filter((each) => each !== target);
    const isFolder = folder || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(target.word);
    return isFolder
      ? sources.map(({ word }) => ({ ...target, word: `${target.word}/${lastSegment(word)}` }))
      : [target];
  }
  if (!STREAM_EDITOR.test(program) || !editsFile({ ...part, writesFile: false })) return [];
  const scripts = args.filter((_, index) =>
    /^-(?:[a-z]*e|f|-expression)$/.test(args[index - 1]?.word ?? "")
  );
  return scripts.length > 0
    ? operands.filter((each) => !scripts.includes(each))
    : operands.slice(1);
}

/** The text that a run takes out of a file and puts in, as far as the command line shows it. */
export function shellChangeOf(run: Run, runs: readonly Run[], command: string): Occasion["change"] {
  if (STREAM_EDITOR.test(programOf(run.part))) {
    const args = argumentsOf(run.part).filter((word) => word && !word.startsWith("-"));
    const script = args.join("\n").slice(0, LONGEST_SCRIPT);
    const swaps = [
      ...script.matchAll(/\bs([/|#@,])((?:\\.|(?!\1)[^\\\n])*)\1((?:\\.|(?!\1)[^\\\n])*)\1/g),
    ];
    const side = (index: number): string =>
      swaps.map((swap) => swap[index]).join("\n").replaceAll("\\", "");
    const inserted = /^(?:\d+|\$|\/[^/]*\/)[aic]\\?\s*(.+)/.exec(args[0] ?? "");
    return { from: side(2), to: inserted?.[1] ?? side(3) };
  }
  const writer = programOf(run.part) === "tee" ? runs[runs.indexOf(run) - 1] ?? run : run;
  const isDocument = /^(?:cat|tee)$/.test(programOf(writer.part));
  const document = isDocument && /<<(?:<|.*\n)([^]*)/.exec(command)?.[1];
  const printed = /^(?:echo|printf)$/.test(programOf(writer.part))
    ? argumentsOf(writer.part).join(" ")
    : "";
  return { from: "", to: document || printed };
}
