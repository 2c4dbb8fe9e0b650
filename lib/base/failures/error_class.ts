/** The class of an error: its decisive line without whatever differs from one time to the next. */

import { shorten } from "../text.ts";
import { missingProgram } from "./missing_program.ts";

const LONGEST_CLASS = 160;

const SHELL_PREFIX = /^(?:\(eval\)|(?:\S*\/)?(?:ba|z|da)?sh)(?::(?: line)? ?\d+| ?: eval)*: /;

/** A kind of value that differs from one failure to the next. */
interface Variable {
  placeholder: string;
  /** A line without this cannot have the value, and its pattern need not be compiled. */
  clue: RegExp;
  pattern: RegExp;
}

// In order: each pattern sees what the earlier ones left.
const VARIABLES: readonly Variable[] = [
  {
    placeholder: "<url>",
    clue: /:\/\/|git@/,
    pattern: /\b[a-z+]{2,12}:\/\/[^\s'"`)>]+|\bgit@[^\s'"`]+/g,
  },
  { placeholder: "<branch>", clue: / -> /, pattern: /[\w./-]+ -> [\w./-]+/g },
  // Quoted, or the subject of a verb, or with a mark that no English word has.
  {
    placeholder: "<branch>",
    clue: /ranch |ref/,
    pattern:
      /(?<=[Bb]ranch (?:named )?['"`])[^'"`\s]+|(?<=[Bb]ranch |refspec |remote ref )(?=[^\s'"]+ (?:has|is|does|was|not)\b|[\w.]*[\d/_-])(?!-)[\w./-]*\w/g,
  },
  // A scoped package is no path: which one is missing is the whole of the error.
  {
    placeholder: "<path>",
    clue: /[/\\]/,
    pattern: /(?<![\w.~@/\\*+-])(?!@\w)(?:[A-Za-z]:)?[\w.~@*+-]*[/\\][\w.~@/\\*+[\]-]*[\w*/]/g,
  },
  { placeholder: "<path>", clue: /\.[a-z]/, pattern: fileName() },
  {
    placeholder: "<id>",
    clue: /-\w{4}-/,
    pattern: /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi,
  },
  {
    placeholder: "<n>",
    clue: /\d/,
    pattern: /(?<![\w-])v?\d+(?:[.,:-]\d+)*(?:ms|[smh%]|[kKMG]i?B)?(?![\w-])/g,
  },
  // A diagnostic's code, such as TS2304, tells errors apart and stays.
  {
    placeholder: "<id>",
    clue: /\d/,
    pattern: /(?<![\w-])(?![A-Z]{1,4}\d{3,5}\b)(?=[\w-]*\d[\w-]*\d|[\w-]*[_-]\d)\w[\w-]{3,}/g,
  },
];

/** Only known endings count, as modules and tasks have dots too. A manifest's name never varies. */
function fileName(): RegExp {
  const manifest = /(?:package(?:-lock)?|tsconfig|deno)\.json|(?:Cargo|pyproject)\.toml/;
  const ending =
    /[cm]?[jt]sx?|py|rb|rs|go|exs?|java|kt|swift|[ch](?:pp|c)?|cs|php|sh|sql|vue|s?css|html|md|txt|tex|csv|log|xml|jsonl?|ya?ml|toml|ini|db|zip|t?gz|png|jpg|svg|pdf|o|so/;
  return new RegExp(
    String.raw`(?<![\w.*@/-])(?!-|${manifest.source})` +
      String.raw`(?:\*\.\w+|[\w*-]+(?:\.[\w-]+)*\.(?:${ending.source}))(?![\w(])`,
    "g",
  );
}

const QUOTED_WORD = /(?<=['"`‘]|: )[^\s'"`’:]+(?=['"`’:]|$)/g;

/** An error's class, and the values that were taken out of it, each with its placeholder. */
export interface Masked {
  errorClass: string;
  placeholders: Map<string, string>;
}

/** Masks paths, numbers, ids and branch names, and any of the call's `operands` that it quotes. */
export function classify(line: string, operands: readonly string[] = []): Masked {
  const placeholders = new Map<string, string>();
  const missing = missingProgram(line);
  if (missing) return { errorClass: `${missing}: command not found`, placeholders };

  const replace = (value: string, placeholder: string): string => {
    placeholders.set(value, placeholder);
    return placeholder;
  };
  let text = line.slice(0, 3 * LONGEST_CLASS).replace(SHELL_PREFIX, "").replace(/\s+/g, " ");
  for (const { placeholder, clue, pattern } of VARIABLES) {
    if (clue.test(text)) text = text.replace(pattern, (value) => replace(value, placeholder));
  }
  if (operands.some((operand) => text.includes(operand))) {
    // `<path>` again, so that `ls build` and `ls src/app` fail in the same way.
    text = text.replace(
      QUOTED_WORD,
      (word) => operands.includes(word) ? replace(word, "<path>") : word,
    );
  }
  return { errorClass: shorten(text, LONGEST_CLASS), placeholders };
}
