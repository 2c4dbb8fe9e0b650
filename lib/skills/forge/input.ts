/** What is typed for a forge, checked and made safe to store. */

import { UserError } from "../../base/errors.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { counted, oneLine, printable, shorten } from "../../base/text.ts";

const LONGEST_NAME = 64;
const LONGEST_LINE = 2000;
const LONGEST_QUOTE = 20_000;
const LARGEST_NUMBER = 999;

/** A forge's name. It is typed again later, so a bad one is refused and never mended. */
export function checkedName(typed: string): string {
  const name = typed.normalize("NFC").trim();
  const fault = name === ""
    ? "is empty"
    : /[\p{Cc}\u2028\u2029]/u.test(typed) || printable(name) !== name
    ? "has a control character"
    : [...name].length > LONGEST_NAME
    ? `is longer than ${LONGEST_NAME} characters`
    : maskSecrets(name) !== name && "looks like a secret";
  if (!fault) return name;
  throw new UserError(`The forge's name ${fault}`, "Name it after its skill, such as tag-release");
}

/** A whole number of at least `least`. */
export function checkedNumber(label: string, typed: string | undefined, least = 0): number {
  const value = /^\d+$/.test(typed ?? "") ? Number(typed) : NaN;
  if (value >= least && value <= LARGEST_NUMBER) return value;
  throw new UserError(
    typed === undefined ? `Missing ${label}` : `${label} cannot be "${shorten(typed, 40)}"`,
    `Give a whole number from ${least} to ${LARGEST_NUMBER}`,
  );
}

/** A text that is shown on one line. */
export function checkedLine(label: string, typed: string): string {
  return checkText(label, oneLine(checkedQuote(label, typed)), LONGEST_LINE);
}

/** A text that is kept as it was given, but for secrets and control characters. */
export function checkedQuote(label: string, typed: string): string {
  return maskSecrets(checkText(label, printable(typed), LONGEST_QUOTE));
}

function checkText(label: string, text: string, longest: number): string {
  if (text.trim() === "") throw new UserError(`${label} is empty`, "Give a few words, in quotes");
  if (text.length <= longest) return text;
  throw new UserError(
    `${label} is longer than ${counted(longest, "character")}`,
    "Keep the part that matters",
  );
}
