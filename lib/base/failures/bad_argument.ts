/** Errors that reject a word of a command other than an option. */

/** How programs say that they have no such subcommand, script, target or field. */
export const BAD_SUBCOMMAND =
  /(?:[Uu]nknown|[Uu]nrecogni[sz]ed|[Ii]nvalid|[Nn]o such) (?:sub)?(?:command|choice|JSON field|task)|is not a \w+ command|[Mm]issing script|(?:[Ss]cript|[Cc]ommand|[Tt]ask) \S+ not found|Task not found|No rule to make target \S+\. +Stop/;

/** How a server rejects a URL or a query, and jq a filter. Being signed out or throttled is neither. */
export const BAD_CONTENT =
  /(?:HTTP|error:|"status":) ?"?4(?:00|04|05|22)\b|GraphQL: |"errors": ?\[|Could not resolve to an? |\bjq(?:: error| expression)|Unknown JSON field/;

/** The word that zsh took for a pattern of file names, and found no file for. */
export function unmatchedGlob(line: string): string | undefined {
  return /: no matches found: (.+)/.exec(line)?.[1];
}
