/** Matching a command trigger against a parsed command line. */

import { lastSegment } from "../../base/paths.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import {
  hasArgument,
  isFlag,
  keyOf,
  keyWordsOf,
  launches,
  operandsOf,
  optionsOf,
  type Part,
  pathOf,
  programOf,
  wrappersOf,
} from "../../base/shell/part.ts";
import { isKnownProgram } from "../../base/shell/subcommand.ts";
import type { MatchInput } from "./match_input.ts";
import type { Forms } from "./trigger.ts";

/** The parts of a command line that a trigger matches and that lack the working form. */
export function matchingParts(trigger: string, forms: Forms, parts: readonly Part[]): Part[] {
  const wanted = mainPart(trigger);
  if (!wanted) return [];
  const inFront = new Set<string>();
  return parts.flatMap((part) => {
    const found = [part, ...wrappedBy(part, wanted, forms)].find((each) =>
      fits(wanted, each, forms.exact) && !hasWorkingForm(wanted, forms, each, inFront)
    );
    for (const trait of forms.fixes ? traitsAsStep(part) : []) inFront.add(trait);
    return found ?? [];
  });
}

/**
 * The commands that an unknown program may be running, as when another hook has turned `make lint`
 * into `rtk make lint`. In `asdf install python` a bare name is more likely a thing to work on.
 */
function wrappedBy(part: Part, wanted: Part, { fixes = [] }: Forms): Part[] {
  const program = programOf(part);
  const isInFix = (fix: string) => partsOfForm(fix).some((each) => launches(each, program));
  if (isKnownProgram(program) || launches(wanted, program) || fixes.some(isInFix)) return [];
  const args = part.typed.slice(part.starts.at(-1)! + 1);
  const starts = new Set([0, args.indexOf("--") + 1, wanted.words.length > 1 ? 1 : 0]);
  return [...starts].flatMap((start) => parseCommand(args.slice(start).join(" ")).slice(-1));
}

/** The one command that a trigger names. Placeholders such as `<path>` stand for nothing. */
export function mainPart(trigger: string): Part | undefined {
  return partsOfForm(trigger).findLast((part) => !part.serves);
}

/** The parts of a trigger or a working form, without its placeholders. A `…` in a word stays. */
export function partsOfForm(form: string): readonly Part[] {
  return parseCommand(form.replace(/<[a-z]+>|(?<!\S)…(?![^\s'])/g, ""));
}

function fits(wanted: Part, part: Part, exact = false): boolean {
  const [program = "", ...args] = wanted.words;
  return part.starts.some((start, layer) => {
    const name = part.words[start]!;
    if (exact ? name !== program : lastSegment(name) !== lastSegment(program)) return false;
    if (exact && wrappersOf({ ...part, starts: part.starts.slice(0, layer + 1) }).length > 0) {
      return false;
    }
    if (exact && keyWordsOf(wanted).length > 1 && keyOf(wanted) !== keyOf(part)) return false;
    const rest = part.words.slice(start + 1);
    return args.every((word, at) => {
      // A word with a gap is the value of the flag before it, as in `-f id=…`.
      const flag = word.includes("…") && isFlag(args[at - 1] ?? "") ? args[at - 1] : undefined;
      return hasWord(flag ? rest.filter((_, place) => rest[place - 1] === flag) : rest, word);
    });
  });
}

/** As `hasArgument`, with each `…` in `wanted` standing for any text. */
function hasWord(words: readonly string[], wanted: string): boolean {
  const [first = "", ...pieces] = wanted.split("…");
  const last = pieces.pop();
  if (last === undefined) return hasArgument(words, wanted);
  return words.some((word) => {
    let at = first.length;
    for (const piece of pieces) {
      const found = word.indexOf(piece, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return word.startsWith(first) && word.slice(at).endsWith(last);
  });
}

/** The arguments of a part that the shell takes for patterns of file names. */
function bareGlobs({ words, typed }: Part): string[] {
  return words.filter((word, at) => word === typed[at] && /[*?[]/.test(word));
}

/** Whether `part`, after steps with the traits `inFront`, has all that some fix adds to `wanted`. */
function hasWorkingForm(
  wanted: Part,
  { fixes = [], exact = false }: Forms,
  part: Part,
  inFront: ReadonlySet<string>,
): boolean {
  return fixes.some((fix) => {
    const fixParts = partsOfForm(fix);
    const at = fixParts.findLastIndex((each) => fits(wanted, each));
    if (at < 0) return false;
    // A fix that only quotes a glob is met by quoting, and a call that quotes none never has it.
    const globs = bareGlobs(wanted);
    const isQuoted = (each: Part) => !globs.some((glob) => hasWord(bareGlobs(each), glob));
    if (globs.length > 0 && isQuoted(fixParts[at]!)) return isQuoted(part);
    if (bareGlobs(part).some((glob) => quotes(fixParts[at]!, glob))) return false;
    const plain = traitsOf(wanted);
    const needed = [...traitsOf(fixParts[at]!), ...traitsBefore(fixParts, at)]
      .filter((trait) => !plain.includes(trait));
    const options = optionsOf(fixParts[at]!).filter((option) => !hasArgument(wanted.words, option));
    // Operands are usually just the example's, so they count only when nothing else differs.
    const args = needed.length + options.length > 0
      ? options
      : operandsOf(fixParts[at]!).concat(keyWordsOf(fixParts[at]!).slice(1))
        .filter((word) => !wanted.words.includes(word));
    const own = traitsOf(part);
    return needed.length + args.length > 0 &&
      needed.every((trait) => own.includes(trait) || inFront.has(trait)) &&
      args.every((word) => hasWord(part.words, word) || exact && mayRespell(wanted, part, word));
  });
}

/**
 * Whether a call may have a mined fix's option in other words: `-u` for `--set-upstream`, or another
 * value. Then it is not the call that is known to fail, and the error trigger can wait and see.
 */
function mayRespell(wanted: Part, part: Part, option: string): boolean {
  const [name = ""] = option.split("=");
  return optionsOf(part).filter((each) => !hasArgument(wanted.words, each)).some((each) =>
    each.split("=")[0] === name ||
    /^-/.test(name) && /^-[A-Za-z]+$/.test(each) !== /^-[A-Za-z]+$/.test(name)
  );
}

function quotes(part: Part, word: string): boolean {
  return part.words.includes(word) && !part.typed.includes(word);
}

/** How a part is launched. */
function traitsOf(part: Part): string[] {
  return [
    ...wrappersOf(part).map((wrapper) => `via ${wrapper}`),
    ...part.variables.map(variableTrait),
    ...pathOf(part).includes("/") ? ["by path"] : [],
  ];
}

/** What a part gives to those that run after it. */
function traitsAsStep(step: Part): string[] {
  if (pathOf(step) === "export") return optionsOf(step).map(variableTrait);
  return [`after ${keyOf(step).replace(/^\.$/, "source")}`];
}

function traitsBefore(parts: readonly Part[], index: number): Set<string> {
  return new Set(parts.slice(0, index).flatMap(traitsAsStep));
}

function variableTrait(assignment: string): string {
  return `with ${assignment.split("=")[0]}`;
}

/** Whether `fix` is a form of `trigger` that a call could have, and the trigger alone has not. */
export function isWorkingFormOf(trigger: string, fix: string): boolean {
  const wanted = mainPart(trigger);
  const parts = partsOfForm(fix);
  return wanted !== undefined &&
    parts.some((part, index) =>
      fits(wanted, part) &&
      hasWorkingForm(wanted, { fixes: [fix] }, part, traitsBefore(parts, index))
    );
}

/** Whether the call that failed had a working form already, so that the lesson would mislead. */
export function failedInWorkingForm(forms: Forms, { call, failure }: MatchInput): boolean {
  if (call?.kind !== "shell" || !failure || !forms.fixes?.length) return false;
  const wanted = mainPart(failure.key);
  const parts = parseCommand(call.input);
  return wanted !== undefined && failure.part < parts.length &&
    hasWorkingForm(wanted, forms, parts[failure.part]!, traitsBefore(parts, failure.part));
}
