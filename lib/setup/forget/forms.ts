/** The forms in which a text may have been stored, and the texts that cannot be forgotten. */

import { UserError } from "../../base/errors.ts";
import { classify } from "../../base/failures/error_class.ts";
import { bytesOf } from "../../base/files/raw_bytes.ts";
import { mapStrings } from "../../base/json.ts";
import { MASK, maskPrompt, maskSecrets } from "../../base/secrets.ts";
import { counted, oneLine, printable } from "../../base/text.ts";
import { forEachStore } from "../../store/all_stores.ts";
import { foldCase, SHORTEST_FORGOTTEN, SHORTEST_IN_SYLLABLES } from "../../store/forgotten.ts";
import { MIGRATIONS } from "../../store/migrations.ts";
import { forEachText } from "../../store/rewrite.ts";

export const LONGEST_FORGOTTEN = 10_000;

/** So much of a text, where the rest was cut off or masked, still counts as a trace of it. */
const SHORTEST_PART = 12;
/** So much does if a mask stands right where the rest would. */
const SHORTEST_REMNANT = 4;

/** Columns and keys whose values are compound's own words. */
const OWN_VALUES = /^(?:kind|tier|scope|status|outcome|source|verdict|form|cause|type|progress)$/;

/** The same for what a store may not hold yet. */
const OWN_WORDS = `${MASK} accepted active archived blocked chore command confirmed correction
  declined errorclass failed failure followed global ignored insight interrupted keywords marker
  missing offset pending person prevented queued refusal refused reminder removed settings
  signatures silent snoozed suspended unclear unknown waiting`;

export function requireForgettable(text: string): void {
  if (!isLongEnough(oneLine(text))) {
    throw new UserError(
      `The text has fewer than ${SHORTEST_FORGOTTEN} characters, and would be found all over`,
      `Give it with the words around it. In Chinese, Japanese or Korean, ${SHORTEST_IN_SYLLABLES} are enough`,
    );
  }
  if (text.length > LONGEST_FORGOTTEN) throw tooLong();
  const own = [OWN_WORDS, ...MIGRATIONS.map(({ sql }) => sql.replace(/--.*/g, ""))].join(" ");
  if (!/\s/.test(text) && foldCase(own).includes(foldCase(text))) throw ownWord();
}

function isLongEnough(text: string): boolean {
  const syllables = text.match(/[\p{sc=Han}\p{sc=Hangul}\p{sc=Katakana}\p{sc=Hiragana}]/gu) ?? [];
  return text.length >= SHORTEST_FORGOTTEN || syllables.length >= SHORTEST_IN_SYLLABLES;
}

export function tooLong(): UserError {
  return new UserError(
    `The text has more than ${counted(LONGEST_FORGOTTEN, "character")}`,
    "Give one line or one secret at a time",
  );
}

/** A text as it is, as keyboards vary it, as it is cleaned for storing, and as JSON and URLs write it. */
export function wholeFormsOf(text: string): string[] {
  const straight = text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const plain = [
    text,
    printable(text),
    oneLine(text),
    text.normalize("NFC"),
    text.normalize("NFD"),
    // Some letters, such as ß, become two.
    text.toUpperCase(),
    straight,
    straight.replace(/(?<!\S)'/g, "‘").replaceAll("'", "’")
      .replace(/(?<!\S)"/g, "“").replaceAll('"', "”"),
  ];
  const forms = [...plain, ...plain.map(escapeJson), encodeURIComponent(text.toWellFormed())];
  return [...new Set(forms)].filter(isLongEnough);
}

/** What the stores have of a text that was partly masked, classified or cut short. It changes nothing. */
export function partialFormsOf(text: string, state: string): string[] {
  const masked = [maskSecrets, maskPrompt].map((mask) => mask(printable(text)))
    .filter((form) => form.includes(MASK) && form.replaceAll(MASK, "").length >= 2 * SHORTEST_PART);
  const forms = new Set([...masked, ...masked.map(oneLine)]);
  // An error's class has placeholders for the numbers and paths in it, and keeps the rest.
  const { errorClass } = classify(oneLine(text));
  const kept = errorClass.replace(/<\w+>/g, "").length;
  if (errorClass.includes("<") && kept > Math.max(SHORTEST_FORGOTTEN, text.length / 2)) {
    forms.add(errorClass);
  }
  const wholes = [...new Set([text, oneLine(text), ...forms].map(foldCase))];
  const spellings = spellingsOf(wholes[0]!);
  const look = (value: string, key: string | undefined): string => {
    if (OWN_VALUES.test(key ?? "kind") && foldCase(value).includes(wholes[0]!)) throw ownWord();
    if (value.includes("…")) cutForms(foldCase(value), wholes).forEach((form) => forms.add(form));
    for (const form of spellings && foldCase(value).match(spellings) || []) forms.add(form);
    if (value.includes(MASK)) remnants(foldCase(value), wholes).forEach((form) => forms.add(form));
    return value;
  };
  forEachStore(state, {
    sound: (store) =>
      forEachText(store, (value, { table, column }) => {
        // The keys in these are the person's, and not ours.
        const isTheirs = /^(?:text|input|matcher)$/.test(column) || table === "transcripts";
        if (isTheirs) look(value, "");
        else mapStrings(value, look, column);
      }),
  });
  return [...forms];
}

/** Matches any of the forms in the bytes of a file. */
export function bytePatternOf(forms: readonly string[]): RegExp {
  const cased = forms.flatMap((form) => [form, form.toLowerCase(), form.toUpperCase()]);
  const all = [...new Set([...cased, ...cased.map(escapeJson)].map(bytesOf))];
  return new RegExp(all.sort((a, b) => b.length - a.length).map(RegExp.escape).join("|"), "gi");
}

/** Matches a text with ß and ss taken for each other, if it has either. */
function spellingsOf(folded: string): RegExp | undefined {
  const pieces = folded.split(/ss|ß/);
  return pieces.length > 1
    ? new RegExp(pieces.map(RegExp.escape).join("(?:ss|ß)"), "g")
    : undefined;
}

/** Each start of a whole form that ends in an ellipsis in `value`. */
function cutForms(value: string, wholes: readonly string[]): string[] {
  return wholes.flatMap((whole) => {
    const from = value.lastIndexOf(whole.slice(0, SHORTEST_PART));
    const to = from < 0 ? -1 : value.indexOf("…", from);
    return to > from && whole.startsWith(value.slice(from, to)) ? value.slice(from, to + 1) : [];
  });
}

/** Each mask in `value` that has the start of a whole form before it, or the end of one after it. */
function remnants(value: string, wholes: readonly string[]): string[] {
  const pieces = value.split(MASK);
  const starts = pieces.slice(0, -1).flatMap((piece) => wholes.map((all) => overlap(piece, all)));
  const ends = pieces.slice(1).flatMap((piece) => wholes.map((all) => overlap(all, piece)));
  const isTelling = (part: string): boolean => part.trim().length >= SHORTEST_REMNANT;
  return [
    ...starts.filter(isTelling).map((start) => start + MASK),
    ...ends.filter(isTelling).map((end) => MASK + end),
  ];
}

/** The longest text that ends `first` and begins `second`. */
function overlap(first: string, second: string): string {
  for (let at = Math.max(first.length - second.length, 0); at < first.length; at++) {
    if (first[at] === second[0] && second.startsWith(first.slice(at))) return first.slice(at);
  }
  return "";
}

function escapeJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function ownWord(): UserError {
  return new UserError(
    "The text is a word of compound's own records, which would break without it",
    "Give it with the words around it",
  );
}
