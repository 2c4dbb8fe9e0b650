/**
 * The pre-check: POSIX shell that tells from a payload's text that a hook would have nothing to do.
 * It may start Deno needlessly, and does for any payload whose shape it does not know. What it reads
 * from a payload or a word list is compared as text, and never evaluated.
 */

import { PRECHECK } from "../store/precheck_files.ts";
import { EDITS, SHELLS } from "./wiring.ts";

/** Deno starts for a text that has both of these. An empty one is in every text. */
export type WordPair = readonly [first: string, second: string];

/** The script puts this in front of each text, so that a list can name a word that is always there. */
const ALWAYS = "@";

/** A pipe can hide that a program or its arguments were rejected. Each such error has one of these. */
const REJECTIONS = [
  "not found",
  "not defined",
  "o such",
  "no matches found",
  "is not a ",
  "No rule to",
  "issing script",
  ...["nknown", "nrecogni", "nexpected", "nsupported", "nvalid", "llegal", "Bad ", "bad "],
];

// Shells take time in the square of a text's length to cut a start off it.
const LONGEST_PAYLOAD = 65_536;
const LONGEST_CUT = 4096;

/**
 * The files of a word list, by name. Its own has the first words, and the n-th of those has a file
 * `name.n` with its second words. A shell reads byte by byte, and so reads only those that it needs.
 */
export function wordList(name: string, pairs: readonly WordPair[]): [name: string, text: string][] {
  const groups = [...Map.groupBy(pairs, ([first]) => plainWord(first))];
  return [
    ...groups.map(([first, group], index): [string, string] => {
      const seconds = new Set(group.map(([, second]) => plainWord(second)));
      return [`${name}.${index + 1}`, `${[first, ...seconds].join(" ")}\n`];
    }),
    // Last, since a list counts as written once this file is.
    [name, `${groups.map(([first]) => first).join(" ")}\n`],
  ];
}

/** The longest piece of a word that reads the same in JSON, and holds no separator of the list. */
function plainWord(word: string): string {
  return (word.match(/[\w.+=>-]+/g) ?? []).sort((a, b) => b.length - a.length)[0] ?? ALWAYS;
}

const anyOf = (tools: readonly string[]): string => tools.map((name) => `*:${name}`).join(" | ");

/**
 * Defines `quiet`, which succeeds if the hook `$h` can skip `$payload`. It runs in the state
 * directory. With `everyResult` no result is skipped, as no transcript will make up for it.
 */
export function precheck({ everyResult = false } = {}): string {
  return `# Sets $value to the string under the key $2 in the JSON text $1, with its closing quote.
field() {
  value=\${1%%\\""$2"\\":\\"*}
  [ "$value" != "$1" ] && [ \${#value} -le ${LONGEST_CUT} ] || return 1
  value=\${1#*\\""$2"\\":\\"}
  value=\${value%%,\\"*}
}

# Sets $text to the input under the key $1, without quotes and backslashes.
input() {
  [ \${#payload} -le ${LONGEST_PAYLOAD} ] || return 1
  # Splitting is far quicker than cutting off all that comes before the input.
  key=$1 IFS='{'
  set -- $payload
  while case \${1-} in *\\"tool_input\\":) false ;; esac do
    [ $# -gt 0 ] && shift || return 1
  done
  shift
  field "$*" "$key" || return 1
  case $value in *\\\\u[0-9A-Fa-f][0-9A-Fa-f]* | *[!\\ ]'\\\\\\n'*) return 1 ;; esac
  IFS=\\"\\'\\\\
  set -- $value
  IFS=
  text="$*"
}

# Whether the word list $1 is there, and no older than the store.
listed() {
  list=${PRECHECK.words}/$1
  [ -f "$list" ] && [ -r "$list" ] && ! [ store.db -nt "$list" ]
}

# Whether the word list $1 is empty.
empty() { listed "$1" && IFS= read -r words <"$list" && [ -z "$words" ]; }

# Whether the text $2 has no pair of the word list $1.
lacks() {
  listed "$1" && IFS= read -r words <"$list" || return 1
  IFS=' ' n=0
  for word in $words; do
    n=$((n + 1))
    case ${ALWAYS}$2 in *"$word"*) ;; *) continue ;; esac
    [ -f "$list.$n" ] && read -r first group <"$list.$n" && [ "$first" = "$word" ] || return 1
    for word in $group; do
      case ${ALWAYS}$2 in *"$word"*) return 1 ;; esac
    done
  done
}

# Whether no rule on edits concerns $text, which may name a file from the working directory.
lacks_edit() { field "$head" cwd && lacks before-edit "$value$text"; }

# Whether this agent has no failure or delivery that is being followed up.
unwatched() {
  field "$head" session_id || return 1
  session=\${value%\\"} value=
  case $head in *\\"agent_id\\"*) field "$head" agent_id || return 1 ;; esac
  case $session\${value%\\"} in *[!A-Za-z0-9_-]*) return 1 ;; esac
  [ ! -e "${PRECHECK.watched}/$session.\${value%\\"}" ]
}

hides_no_error() {
  case $text in *\\|*) ;; *) return 0 ;; esac
  case $payload in ${REJECTIONS.map((word) => `*'${word}'*`).join(" | ")}) return 1 ;; esac
}

# Whether this is a prompt, and some rule has to know the branch that the turn begins on.
needs_branch() {
  case $payload in *'"hook_event_name":"UserPromptSubmit"'*) ! empty before-turn ;; *) return 1 ;; esac
}

quiet() {
  case $payload in *'"tool_input":'*) head=\${payload%%\\"tool_input\\":*} ;; *) return 1 ;; esac
  case $head in
    *'"hook_event_name":"PreToolUse"'*) when=before ;;
    *'"hook_event_name":"PostToolUse"'*) ${everyResult ? "return 1" : "when=after"} ;;
    *) return 1 ;;
  esac
  case $head in *\\"tool_name\\":\\"*) tool=\${head##*\\"tool_name\\":\\"} ;; *) return 1 ;; esac
  case $h:$when:\${tool%%\\"*} in
    session:*) input command && case $text in *commit*) return 1 ;; esac ;;
    gates:*:Bash) input command && case $text in *gh* | *push* | *clone*) return 1 ;; esac ;;
    gates:*) input file_path && case $text in *-[Ll][Oo][Gg].[Mm][Dd]*) return 1 ;; esac ;;
    *:before:Skill | *:before:mcp__*) empty before-tool ;;
    *:after:mcp__*) empty after-tool && unwatched ;;
    ${anyOf(EDITS.map((tool) => `before:${tool}`))})
      empty before-edit || { { input file_path || input notebook_path; } && lacks_edit; } ;;
    ${anyOf(SHELLS.map((tool) => `before:${tool}`))})
      input command && lacks before-shell "$text" && { empty before-edit || lacks_edit; } ;;
    ${anyOf(SHELLS.map((tool) => `after:${tool}`))})
      unwatched && input command && lacks after-shell "$text" && hides_no_error ;;
    *) return 1 ;;
  esac
}`;
}
