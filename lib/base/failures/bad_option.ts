/** Errors that reject an option. */

import { mentions } from "./mentions.ts";

/** How option parsers reject an argument. */
export const BAD_OPTION =
  /(?:[Uu]n(?:known|recogni[sz]ed|expected|supported)|[Ii](?:nvalid|llegal)|[Bb]ad|[Nn]o such) (?:shorthand |command-line )?(?:option|flag|switch|argument|parameter|predicate|primary)|flag provided but not defined/;

/** Whether an error names an option. `getopt` names only its letter, and `-t` asks for a terminal. */
export function namesOption(error: string, option: string): boolean {
  const letter = error.includes("not a TTY") ? "t" : /option -- '?([\w-])(?!\w)/.exec(error)?.[1];
  if (letter === undefined) return mentions(error, option.split("=")[0]!);
  return letter === "-" ? option.startsWith("--") : /^-\w/.test(option) && option.includes(letter);
}
