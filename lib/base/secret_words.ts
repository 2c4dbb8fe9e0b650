/** Secrets in prose, which are known by how they look and by the words around them. */

import { MASK } from "./mask.ts";
import { onDemand } from "./on_demand.ts";

const raw = String.raw;

const PASSWORD = raw`pass ?(?:words?|wd|phrase|code)`;
/** Names that announce a secret in any text. */
const NAMES = new RegExp(
  raw`(?<![\w/.[-])(?:${PASSWORD}|token|secret|credentials?|(?:api|access|private|licen[sc]e)[ -]?key|x-[a-z-]{1,30}-(?:key|token))(?![\w/-]|\.\w)`,
  "gi",
);
/** "Password" in other languages. A stem stands for its endings, and for compounds that end in it. */
const FOREIGN_PASSWORD = "(?:passwort|kennwort|wachtwoord|lösenord|passord|adgangskode|salasan|" +
  "contraseña|mot de passe|hasł|jelsz|şifre|mật khẩu|kata sandi|парол|κωδικ|كلمة المرور|كلمة السر|" +
  raw`סיסמ|पासवर्ड|(?<![a-z])(?:senha|heslo|parola))[a-zа-яα-ω]{0,4}|密[码碼]|口令|パスワード|비밀번호|비번|암호|รหัสผ่าน`;
/** Names that announce a secret only in what a person typed. An e-mail address may be a login. */
const typedNames = onDemand(() =>
  new RegExp(
    raw`(?<![\w/.[-])(?:${PASSWORD}|pass|pwd?|pin|t?otp|key|token|secret|creds|credentials?|auth|licen[sc]e|` +
      raw`(?:log|sign) ?in|(?:backup|recovery|2fa|access) codes?|clave|chave|chiave|clé|mdp)(?![\w/-]|\.\w)|` +
      `${FOREIGN_PASSWORD}|schlüssel|zugangsdaten|ключ|токен|密[钥鑰]|金鑰|令牌|トークン|토큰|` +
      raw`@(?<=\w@)[a-z][\w.-]{0,100}\.[a-z]{2,10}(?= )`,
    "gi",
  )
);

/** How far from its name a secret may stand. */
const REACH = { words: 7, characters: 300 };
/** In scripts without spaces, a word ends where the script does. */
const WORD = /[^\s\u2018-\u201f\u3000-\ud7ff\uff00-\uffef]+/g;
const PUNCTUATION = /^(\\?["'`(*:=]*)(.*?)(?:\\?["'`)*,.;:?]){0,6}$/;
/** The end of a sentence, or of a shell command. */
const BREAK = /[.;?]$|^(?:&&|\|\|?)$/;
/** What follows a secret that comes before its name. */
const BEFORE_NAME =
  /(?<!\S)(\S{6,200}) (?:as|is|for) (?:the|my|our|your|its|an?) (?:[\w-]{1,20} ){0,2}$/;

/** Words with digits or marks that are something else. */
const ORDINARY = new RegExp(
  [
    // Variables, flags, paths, mentions and code.
    raw`^[$\-/~.<{@#%]|[()[\]{}<>"'\x60\\|=]|://|::|\$[A-Z_]{3}|^[A-Z]+\d?(?:_[A-Z]*\d*[A-Z]*)+$`,
    // Files, hosts, addresses and lines.
    raw`/|\.[a-z]{1,5}(?::[\d:-]+)?$|^[a-z.]+:\d+$|@[\d^]\d*\.`,
    // Versions, dates, amounts and tickets.
    raw`^v?\d+[.:-]\d|^\d[\d,]*-?[a-z]{1,7}$|^[A-Z]{1,6}-?\d{1,5}$|^[a-z]+!+$`,
    // Words joined by dashes, one of them a small number: phase-2-plan.
    raw`^(?:(?:[A-Za-z][a-z]*\d?|\d{1,2}|[A-Z]{2,}|e2e|i18n)(?:[-_.:+]|$)){2,}$(?<=[-_.:+].*)`,
    // Algorithms and protocols.
    raw`(?:[Ss]ha|SHA|[Aa]es|AES|[Rr]sa|RSA|[Bb]ase|[Uu]tf|UTF|[Ii]nt|[Ss]ecp|[Ff]loat|(?<![A-Za-z])(?:[Ee]d|[xX]|[HRE]S))-?(?:8|16|32|58|64|86|128|256|384|512|2048|4096|25519)(?!\d)|` +
    raw`^(?:O[Aa]uth|oauth|[Aa]rgon|PBKDF|pbkdf|[Ww]eb|[Aa]uth|[Pp]ython|[Ss]qlite|[Cc]ha[Cc]ha|FIDO|PKCS)\d|^1[Pp]assword|[a-z]V\d$`,
  ].join("|"),
);

const QUOTED = raw`(?<quote>["'\x60])[^\n]{1,200}?\k<quote>`;
const BARE = raw`[^\s"'\x60$[\u3000-\ud7ff\uff00-\uffef]`;
/** Few words that are said of a password are this long, so the sentence may go on after it. */
const LONG_WORD = raw`${BARE}{7,200}(?<![.,;:?)])(?=[.,;:?)]*(?!${BARE})(?![$[]))`;
const LAST_WORD = raw`${BARE}{4,200}?(?=[.,;]?(?:$|\n)|[.,;] | (?:instead|and|for|now|if|but)\b)`;
/** Words that carry a sentence on, and so end a phrase that is a secret. */
const GRAMMAR = "(?:an?|the|and|or|but|so|if|as|of|to|in|on|at|by|for|from|with|into|not|no|too|" +
  "is|are|was|be|it|its|i|we|you|my|our|your|this|that|then|now|also|only|very|just|still|never|" +
  "always|when|which|what|because|instead|again|please|thanks|ok|can|should|will|do|don|use|try|run|let)";
const PHRASE_WORD = raw`(?!${GRAMMAR}\b)(?:\[secret\]|[a-z\d][\w!#-]{1,40}(?![\w!#:=/(-]|[.'’]\w))`;
const PHRASE = raw`${PHRASE_WORD}(?: ${PHRASE_WORD}){1,11}`;
const OF_WHAT = raw`(?: (?:for|of|on|to)(?: [\w.@-]{1,40}){1,4}?)?`;

/** A text without this has no seed phrase and no plain secret, whose patterns are slow to compile. */
const PLAIN_CLUE = new RegExp(`pass|pw|key|token|secret|phrase|mnemonic|${FOREIGN_PASSWORD}`, "i");

/** Secrets of plain words, which only their place gives away. The first group stays. */
const PLAIN_SECRETS = [
  // The password for staging is walnut.
  raw`(\b(?:${PASSWORD}|pwd?)${OF_WHAT}(?: is(?: now| still| just)?| to| should be|'s| ?[:=]) {1,4}|\buser(?:name)? \S{1,100} ${PASSWORD} )` +
  raw`(?:${QUOTED}|${PHRASE}|${LONG_WORD}|${LAST_WORD})`,
  // Use password walnut instead.
  raw`(\b(?:use|with|and|app) (?:the )?${PASSWORD} )(?:${QUOTED}|(?:[a-z]{4} ){3}[a-z]{4}\b|${LAST_WORD})`,
  // Network Home, password walnutgrovelamp. Few ordinary words are so long, and those end alike.
  raw`(\b${PASSWORD} )(?=[a-z]{12})(?![a-z]+(?:ments?|it(?:y|ies)|[ae]nces?|ators?)\b)${LONG_WORD}`,
  // Das Passwort ist walnuss.
  raw`((?:${FOREIGN_PASSWORD})(?: ?[:=：] {0,4}| (?:ist|lautet|is|es|est|é|è|är|er|on|je|to|là|adalah|это) |[是为為は는] ?))` +
  raw`(?:${QUOTED}|${LONG_WORD})`,
  // Wifi key: walnutgrove
  raw`(\b(?:(?:api|access|wi-?fi|licen[sc]e|secret)[ -]?key|token|(?:secret|pass)(?=:))${OF_WHAT}(?: is|:) {1,4})` +
  raw`(?=[\w-]{8,200}(?![\w-]|\.\w))${LAST_WORD}`,
  // secret = `walnut_grove`
  raw`(\b(?:secret|token|api[ _-]?key) ?= ?)${QUOTED}`,
  // Take "walnut grove" as the password.
  raw`((?<!\S))(?:${QUOTED}|(?<=^|\n|\b(?:use|try|enter|type) )${LONG_WORD})` +
  raw`(?= (?:as|is) (?:the|my|our|your) (?:[\w-]{1,20} ){0,2}${PASSWORD}\b(?! (?:field|input|label)))`,
];
const plainSecrets = onDemand(() => PLAIN_SECRETS.map((source) => new RegExp(source, "gi")));
/** What is said of a password, as opposed to being one. */
const REMARK = new RegExp(
  "^[a-z-]*(?:ed|ing|ly|ble|tions?|less|where|ever)$|^(?:(?:in)?(?:correct|valid|secure)|wrong|right|" +
    "empty|blank|null|none|unset|weak|strong|short|long|optional|mandatory|fine|good|same|different|" +
    "there|here|gone|hidden|shown|sent|known|unknown|reset|login|auth|field|input|hash|manager|" +
    "prompt|string|this|that|them|work|change|below|above|already|present|written|plaintext|" +
    "necessary|important|sensitive|temporary|something|incorrecta|incorreta|ungültig|abgelaufen)$",
  "i",
);
/** The words of a wallet's recovery phrase. */
const SEED_PHRASE =
  /(\b(?:(?:seed|recovery) phrase|mnemonic)(?: is|:)\s{1,4}["']?)(?:[a-z]{3,8} ){11,23}[a-z]{3,8}/gi;

/** Masks what looks like a secret next to a word such as "password" or "API key". */
export function maskNamedWords(text: string): string {
  return maskNear(NAMES, text, looksSecret);
}

/** The same with more names, and with passwords that are plain words or numbers. */
export function maskTypedWords(text: string): string {
  const isSecret = (word: string, name: string): boolean =>
    looksSecret(word) ||
    /^\d[\d-]{3,}$/.test(word) && /pass\w|^pw|pin|otp|code|密[码碼]/i.test(name);
  const near = maskNear(typedNames(), text, isSecret);
  if (!PLAIN_CLUE.test(near)) return near;
  const masked = near.replace(SEED_PHRASE, (_, lead: string) => lead + MASK);
  return plainSecrets().reduce((done, pattern) => done.replace(pattern, hidePlain), masked);
}

function hidePlain(match: string, lead: string): string {
  const value = match.slice(lead.length);
  const quote = /^["'`]/.exec(value)?.[0] ?? "";
  const words = quote ? [value] : value.split(" ");
  // "Stored somewhere safe" and "case sensitive" are remarks, and "walnut running grove" is none.
  const isRemark = words.slice(0, words.length === 2 ? 2 : 1).some((word) => REMARK.test(word));
  return isRemark ? match : lead + quote + MASK + quote;
}

function looksSecret(word: string): boolean {
  if (word.length < 6 || word.length > 200) return false;
  if (/^\w[\w+/=.~:-]{15,}$/.test(word) && randomShare(word) > 0.7) return true;
  return /[a-zа-я]/i.test(word) && /[\d!@#$%^&*]/.test(word) && !ORDINARY.test(word);
}

function maskNear(
  names: RegExp,
  text: string,
  isSecret: (word: string, name: string) => boolean,
): string {
  let masked = "";
  let copied = 0;
  /** Masks the word at `at`, without its punctuation, if it is a secret. */
  const maskWord = (at: number, word: string, name: string): boolean => {
    if (word.includes(MASK)) return true;
    const [, lead = "", core = ""] = PUNCTUATION.exec(word) ?? [];
    if (at < copied || !isSecret(core, name)) return false;
    masked += text.slice(copied, at + lead.length) + MASK;
    copied = at + lead.length + core.length;
    return true;
  };
  for (const { 0: name, index } of text.matchAll(names)) {
    const from = Math.max(index - REACH.characters, 0);
    const before =
      /\b(?:as|is|for) [\w -]{2,50}$/.test(text.slice(Math.max(index - 55, 0), index)) &&
      BEFORE_NAME.exec(text.slice(from, index));
    if (before && maskWord(from + before.index, before[1]!, name)) continue;
    const start = index + name.length;
    // The value may be on the next line, if this one ends in a colon.
    const [rest] = /^(?:.*[:：] *\n+(?:```\w*\n)?)?.*/.exec(
      text.slice(start, start + REACH.characters),
    )!;
    for (const { 0: word, index: offset } of rest.matchAll(WORD).take(REACH.words)) {
      if (start + offset < copied || maskWord(start + offset, word, name) || BREAK.test(word)) {
        break;
      }
    }
  }
  return masked + text.slice(copied);
}

const LONG_STRING = /[\w+/=~%-]{20,}/g;
const UUID = /(?<![\w/-])[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?![\w/-]|\.\w)/gi;
/** A card's number, or a key as it is printed for typing. */
const GROUPED = /(?<![\w-])[A-Za-z\d]{4}([ -])[A-Za-z\d]{4}(?:\1[A-Za-z\d]{4}){2,15}(?![\w-])/g;
const COMMIT = /\b(?:commits?|sha|blob|tree)[ /:]+[\da-f]{40}$/i;

/** Masks strings of 20 characters or more that are not made of words. A commit's hash stays. */
export function maskRandomStrings(text: string): string {
  return text.replace(UUID, MASK).replace(GROUPED, hideCode).replace(
    LONG_STRING,
    (string, at: number) => {
      const isCommit = (end: number): boolean =>
        COMMIT.test(text.slice(Math.max(end - 52, 0), end));
      if (isCommit(at + string.length)) return string;
      if (randomShare(string) > 0.6) return MASK;
      return string.replace(
        /[A-Za-z\d]{20,}/g,
        (run, offset: number) => isRandom(run) && !isCommit(at + offset + run.length) ? MASK : run,
      );
    },
  );
}

/** Short words, years, ports and names such as H100 come in rows too. */
function hideCode(groups: string): string {
  const isKey = /\d[a-z]/i.test(groups) && !/[a-z]{4}.*[a-z]{4}.*[a-z]{4}/.test(groups);
  return isKey || isCardNumber(groups.replace(/[ -]/g, "")) ? MASK : groups;
}

/** Luhn's check. Of 16 digits, the first and every second one after it count double. */
function isCardNumber(digits: string): boolean {
  const values = Array.from(
    digits,
    (digit, at) => at % 2 ? +digit : +digit * 2 - (+digit > 4 ? 9 : 0),
  );
  return /^[2-6]\d{15}$/.test(digits) && values.reduce((sum, value) => sum + value) % 10 === 0;
}

/** The share of a string's characters that are in random runs of letters and digits. */
function randomShare(string: string): number {
  return (string.match(/[A-Za-z\d]{7,}/g) ?? []).filter(isRandom).join("").length / string.length;
}

/** Words, even in camel case, make longer pieces than chance does, and have vowels and few numbers. */
function isRandom(run: string): boolean {
  if (/^(?:0x)?[\da-f]+$/i.test(run)) return /\d/.test(run) && /[a-f]/i.test(run);
  if (run.split(/\d+/).length > 3) return true;
  const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)!;
  const words = pieces.filter((piece) =>
    piece.length > 2 && /[aeiouy]/i.test(piece) && !/[^aeiouy]{5}/i.test(piece)
  );
  return run.length / pieces.length < 2.7 || words.join("").length < run.length * 0.65;
}
