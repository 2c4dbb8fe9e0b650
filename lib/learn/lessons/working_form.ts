import { isWorkingFormOf } from "../triggers/command_form.ts";
import { requiredWords } from "../triggers/match_input.ts";

const OPTION = String.raw`(?:--?\w|[A-Za-z_]\w*=)[^\s,;)]*?(?=[.:]?(?:[\s,;)]|$))`;
const WARNS_BEFORE = /\b(?:never|not|no|avoid|instead of|rather than|without|stop)\b|n't\b/i;
const WARNS_AFTER =
  /^\W*(?:\w+ )?(?:fails|breaks|hangs|crashes|deletes|is (?:not|wrong|slow|broken)|does not|doesn't)/i;

/** The forms of `commands` that a lesson's text recommends: in backticks, or a program with options. */
export function workingFormsIn(text: string, commands: readonly string[]): string[] {
  return commands.flatMap((trigger) => {
    const lead = requiredWords(trigger).map((word) => RegExp.escape(word)).join(" ");
    const form = new RegExp(
      String.raw`\x60([^\x60]+)\x60|\b((?:\w+=\S+ )*${lead}(?: ${OPTION})*)`,
      "g",
    );
    return [...text.matchAll(form)].flatMap(({ 0: whole, 1: quoted, 2: bare, index }) => {
      const warned = isWarnedOf(text, index, whole.length);
      const fix = quoted ?? bare ?? "";
      return !warned && isWorkingFormOf(trigger, fix) ? fix : [];
    });
  });
}

/** Whether a lesson's text names a command, and not as something to avoid. */
export function recommends(text: string, command: string): boolean {
  return text.matchAll(new RegExp(`(?<![\\w-])${RegExp.escape(command)}(?![\\w-])`, "g"))
    .some(({ index }) => !isWarnedOf(text, index, command.length));
}

function isWarnedOf(text: string, index: number, length: number): boolean {
  const clause = text.slice(0, index).split(/[.;:,!?]\s|\n/).at(-1) ?? "";
  return WARNS_BEFORE.test(clause) || WARNS_AFTER.test(text.slice(index + length));
}
