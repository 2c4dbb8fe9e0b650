/** Masking secrets before text is stored, printed or sent. */

export const MASK = "[secret]";

const NAME = String
  .raw`(?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret|signing|encryption|master|license|account)[_-]?key|[_-](?:key|pass|pwd|pat|auth|dsn))`;
const VALUE = String.raw`(?:\\"[^"\n]*\\"|"[^"\n]*"|'[^'\n]*'|["']?[^\s"'\x60;&|<>()]+)`;

interface Rule {
  /** Text that must occur for the rule to be worth trying. Most text has none of these. */
  clue: string;
  /** Its first group, which may be empty, stays. The rest of the match is the secret. */
  pattern: string;
  caseSensitive?: true;
}

const ISSUER_PREFIXES = String
  .raw`sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|npm_(?=[A-Za-z0-9]{30})|pypi-(?=Ag)|hf_(?=[A-Za-z]{30})|AIza|ya29\.|SG\.|dop_v1_|shp(?:at|ss)_|sbp_|lin_api_|gsk_|hvs\.|dckr_pat_|AGE-SECRET-KEY-`;

// Every repetition before a possible mismatch is bounded, so that masking takes linear time.
const RULES: readonly Rule[] = [
  {
    clue: "-----BEGIN",
    pattern: String
      .raw`()-----BEGIN [A-Z0-9 ]{1,40}-----[^]*?(?:-----END [A-Z0-9 ]{1,40}-----|(?![^]))`,
  },
  // The body of a key whose first line was cut off.
  { clue: "-----END", pattern: String.raw`()^[A-Za-z0-9+/]{40,80}={0,2}$` },
  { clue: "://", pattern: String.raw`(://[^\s/:@]{0,200}:)[^\s/"']{1,500}(?=@)` },
  { clue: "://", pattern: String.raw`(://)[\w-]{20,500}(?=[@:]\S{0,200}?(?<=@))` },
  {
    clue: "://",
    pattern: String
      .raw`(hooks\.slack\.com/services/|/api/webhooks/|[?&](?:key|sig|signature|x-amz-signature|auth)=)[\w/%+=.-]{8,}`,
  },
  {
    clue: "authorization|cookie",
    pattern: String
      .raw`((?:authorization|cookie)\\?["']?: ?\\?["']?(?:(?:bearer|basic|token) )?)[^\n"'\\]+`,
  },
  {
    clue: "bearer ",
    pattern: String.raw`(\bbearer )(?=[\w.~+/-]{0,200}\d|[\w.~+/-]{20})[\w.~+/=-]{8,}`,
  },
  {
    clue: NAME,
    pattern: String.raw`(${NAME}(?:[_-](?:id|base|value|\d{1,4}))?(?:=| = ))(?!=)${VALUE}`,
  },
  { clue: NAME, pattern: String.raw`(${NAME}\\?["'] ?: ?)(?=\\?["'])${VALUE}` },
  // After a bare colon or "is", only a value that is no ordinary word: "Unexpected token: import".
  { clue: NAME, pattern: String.raw`(${NAME}(?:: ?| is ))(?=\S{6})(?=\S{0,40}\d|\S{16})${VALUE}` },
  { clue: "passw", pattern: String.raw`(^[ \t]{0,20}\w{0,30}passw(?:or)?d: )\S+$` },
  { clue: NAME, pattern: String.raw`(\s-[\w-]{0,40}${NAME} )(?!-)${VALUE}` },
  {
    clue: NAME,
    pattern: String.raw`(\b(?:set|add) [\w./:@-]{0,80}${NAME} (?:--body |-b )?)(?!-)${VALUE}`,
  },
  {
    clue: "curl",
    pattern: String
      .raw`(\bcurl\b[^\n|;&]{0,500}?\s(?:-u ?|--user[ =])["']?[^\s:"']{0,100}:)[^\s"']+`,
  },
  {
    clue: "mysql|mariadb|sshpass| login|redis-cli",
    pattern: String
      .raw`(\b(?:(?:mysql\w*|mariadb)\b[^\n|;&]{0,200}? -p|(?:sshpass|login)\b[^\n|;&]{0,200}? -p ?|redis-cli\b[^\n|;&]{0,200}? -a ))${VALUE}`,
    caseSensitive: true,
  },
  {
    clue: ISSUER_PREFIXES,
    pattern: String.raw`()(?<![A-Za-z0-9])(?:${ISSUER_PREFIXES})[\w.-]{16,}`,
    caseSensitive: true,
  },
  { clue: "AKIA|ASIA", pattern: String.raw`()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`, caseSensitive: true },
  {
    clue: "eyJ",
    pattern: String.raw`()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`,
    caseSensitive: true,
  },
];

const CLUES = Map.groupBy(RULES, (rule) => rule.clue);
const ANY_CLUE = [...CLUES.keys()].join("|");

// Compiled on first use, since a hook seldom needs many of them.
const compiled = new Map<string, RegExp>();

function regExp(source: string, flags: string): RegExp {
  if (!compiled.has(source)) compiled.set(source, new RegExp(source, flags));
  return compiled.get(source)!;
}

/** `text` with tokens, keys and passwords replaced. Quotes stay, so a command still parses. */
export function maskSecrets(text: string): string {
  if (!regExp(ANY_CLUE, "i").test(text)) return text;
  let masked = text;
  for (const [clue, rules] of CLUES) {
    if (!regExp(clue, "i").test(masked)) continue;
    for (const { pattern, caseSensitive } of rules) {
      masked = masked.replace(regExp(pattern, caseSensitive ? "gm" : "gim"), hide);
    }
  }
  return masked;
}

function hide(match: string, kept: string): string {
  const secret = match.slice(kept.length);
  const open = /^\\?["']/.exec(secret)?.[0] ?? "";
  const close = open !== "" && secret.length > open.length && secret.endsWith(open) ? open : "";
  const value = secret.slice(open.length, secret.length - close.length);
  // A variable's name is no secret, and is often the very thing that a lesson has to say.
  if (/^(?:\$(?:\{?[A-Z_][A-Z0-9_]*\}?|\(.*)?|true|false|null|)$/.test(value)) return match;
  return `${kept}${open}${MASK}${close}`;
}
