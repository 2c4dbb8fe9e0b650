/** Masking secrets before text is stored, printed or sent. */

import { MASK } from "./mask.ts";
import { onDemand } from "./on_demand.ts";
import { COOKIE_KINDS, SECRET_KINDS, type SecretKind } from "./secret_places.ts";
import { maskNamedWords, maskRandomStrings, maskTypedWords } from "./secret_words.ts";

export { MASK };

/** A variable's name is no secret, and is often the very thing that a lesson has to say. */
const NO_SECRET =
  /^(?:\$(?:\{?(?:[A-Z_][A-Z0-9_]*|[a-z_]+)\}?|\(.*|\{\{.*)?|[Tt]rue|[Ff]alse|null|None|)$/;

const maskPlaces = maskerOf(SECRET_KINDS);
const maskCookies = maskerOf(COOKIE_KINDS);

/** `text` with tokens, keys and passwords replaced. Quotes stay, so a command still parses. */
export function maskSecrets(text: string): string {
  const masked = maskPlaces(text);
  return masked === undefined ? text : maskNamedWords(masked);
}

/** As `maskSecrets`, for what a person typed: cookies, random strings and looser wordings go too. */
export function maskPrompt(text: string): string {
  const masked = maskSecrets(text);
  return maskRandomStrings(maskTypedWords(maskCookies(masked) ?? masked));
}

/** A function that masks these kinds of secret. It gives undefined for a text with no clue. */
function maskerOf(kinds: readonly SecretKind[]): (text: string) => string | undefined {
  // A hook builds only the tables and expressions that it needs.
  const finder = onDemand(() => clueFinder(kinds));
  const built = new Map<SecretKind, RegExp[]>();
  const build = ({ patterns, caseSensitive }: SecretKind): RegExp[] =>
    patterns.map((pattern) => new RegExp(pattern, caseSensitive ? "gm" : "gim"));
  return (text) =>
    finder()(text)?.flatMap((kind) => built.getOrInsertComputed(kind, build))
      .reduce((masked, pattern) => masked.replace(pattern, hide), text);
}

/** Looks clues up by their first three characters, which is several times faster than one search. */
function clueFinder(kinds: readonly SecretKind[]): (text: string) => SecretKind[] | undefined {
  // Five bits of each character, which are the same in both cases.
  const shift = (key: number, code: number): number => (key << 5 | code & 31) & 0x7fff;
  const isStart = new Uint8Array(0x8000);
  const clues = new Map<number, { kind: SecretKind; source: string; pattern?: RegExp }[]>();
  for (const kind of kinds) {
    for (const source of kind.clue.split("|")) {
      let key = 0;
      for (let at = 0; at < 3; at++) key = shift(key, source.charCodeAt(at));
      isStart[key] = 1;
      clues.getOrInsert(key, []).push({ kind, source });
    }
  }
  return (text) => {
    let found: Set<SecretKind> | undefined;
    for (let at = 0, key = 0; at < text.length; at++) {
      if (isStart[key = shift(key, text.charCodeAt(at))] === 0) continue;
      for (const clue of clues.get(key)!) {
        const pattern = clue.pattern ??= new RegExp(clue.source, "iy");
        pattern.lastIndex = at - 2;
        if (pattern.test(text)) (found ??= new Set()).add(clue.kind);
      }
    }
    return found && kinds.filter((kind) => found.has(kind));
  };
}

function hide(match: string, kept: string): string {
  const secret = match.slice(kept.length);
  const open = /^\\?["']/.exec(secret)?.[0] ?? "";
  const close = secret.length > open.length && secret.endsWith(open) ? open : "";
  const value = secret.slice(open.length, secret.length - close.length);
  return NO_SECRET.test(value) ? match : `${kept}${open}${MASK}${close}`;
}
