/** The script that paints the status line, and the note by which it paints without Deno. */

import { PRECHECK } from "../store/precheck_files.ts";
import { BUNDLE_FLAGS, installedPlaces, makeAbsolute, prepareDeno } from "./hook_command.ts";
import { CHANGED_VARIABLES, NESTED, type OwnLine } from "./status_line.ts";

export const STATUS_LINE_SCRIPT = "statusline.sh";

/** Inside the hooks' code cache. With other flags for V8, each would overwrite what the other left. */
export const STATUS_LINE_CACHE = "statusline";

const FLAGS = [
  BUNDLE_FLAGS,
  // As for a hook, and a paint does too little to gain from any compiler.
  "--v8-flags=--no-lazy,--single-threaded,--jitless",
  "-R=. -W=. '--allow-env=COLUMNS,COMPOUND_*' --ignore-env",
].join(" ");

/** The person's line as it was last shown. */
export interface ShownLine {
  own: OwnLine;
  output: string;
  /** The time until it is due by its own interval, if it has one. */
  dueInMs?: number;
}

/** The parts of the host's input that move with the clock and with subagents. */
const MOVING = /"cost":\{[^{}]*\}|"rate_limits":\{(?:[^{}]|\{[^{}]*\})*\}/;
const CLOCK = '"total_duration_ms":';

/**
 * What the script needs to paint a session that has nothing of ours to show. The first character of
 * a line says what follows:
 *
 * - `+` text that must be in the width, the person's command and the input, or the note is void
 * - `<` the age of the session, in milliseconds, at which it is void
 * - `!` nothing: the host wants the person's line at every paint
 * - `>` a line of output, and `.` the rest of the output, which ends the note
 */
export function idleNote(input: string, columns: string, shown?: ShownLine): string {
  const everyPaint = shown && shown.own.refresh === shown.own.interval;
  const lines = (shown?.output ?? "").split("\n");
  const needed = [
    `<${shown?.own.command ?? ""}>`,
    ...shown && !everyPaint
      ? [`[${columns} ${shown.own.refresh}]`, ...input.split(MOVING)]
      : input.match(/"cwd":"(?:[^"\\]|\\.)*"/) ?? [],
  ];
  const age = Number(new RegExp(`${CLOCK}(\\d+)`).exec(input)?.[1] ?? 0);
  return [
    ...needed.flatMap((text) => text.split("\n")).map((text) => `+${text}`),
    ...everyPaint ? ["!"] : shown?.dueInMs === undefined ? [] : [`<${age + shown.dueInMs}`],
    ...lines.map((line, index) => `${index < lines.length - 1 ? ">" : "."}${line}`),
  ].join("\n") + "\n";
}

/**
 * The script that paints. `$1` is the host's interval, `$2` the person's command and `$3` its own
 * interval. It starts no process while the session's note holds. Its variables begin with `_`, so
 * that none of the person's is changed.
 */
export function statusLineScript(release: string): string {
  const places = installedPlaces(release, "_d");
  const earlier = CHANGED_VARIABLES.map((name) => `\${${name}+"${name}=$${name}"}`).join(" ");
  return `# Paints the person's own status line, and below it whatever compound has to show.
[ -z "$${NESTED}" ] || exit 1
${makeAbsolute("_d")}
_input= _output= _nl='
'
while IFS= read -r _line; do _input=$_input$_line$_nl; done
_input=$_input$_line

# Runs the person's line, and prints its last output if it fails.
_own() {
  _line=$(printf %s "$_input" | ${NESTED}=1 "$0" -c "$1" && echo .) && _output=\${_line%.}
  printf %s "$_output"
}

# Paints from the session's note, if there is one that still holds.
_idle() {
  case $_input in *\\"session_id\\":\\"*) _id=\${_input#*\\"session_id\\":\\"} ;; *) return 1 ;; esac
  _id=\${_id%%\\"*} _every=
  case $_id in '' | *[!A-Za-z0-9_-]*) return 1 ;; esac
  _note="${places.state}/${PRECHECK.idle}/$_id"
  [ -f "$_note" ] && ! [ "${places.state}/store.db" -nt "$_note" ] || return 1
  while IFS= read -r _line; do
    case $_line in
      +*) case "[$COLUMNS $1]<$2>$_input" in *"\${_line#?}"*) ;; *) return 1 ;; esac ;;
      \\<*) _age=\${_input#*'${CLOCK}'}
        [ "\${_age%%[!0-9]*}" -lt "\${_line#?}" ] || return 1 ;;
      !) _every=1 ;;
      \\>*) _output=$_output\${_line#?}$_nl ;;
      .*) _output=$_output\${_line#?}
        if [ "$_every" ]; then _own "$2"; else printf %s "$_output"; fi
        return 0 ;;
    esac
  done <"$_note"
  return 1
}

# Only a paint that has a line of the person's to run may start programs.
_paint() (
  case $2 in
    *[![:space:]]*) set -- --allow-run "${places.bundles}/statusline.js" "$0" "$PWD" "$@" ${earlier} ;;
    *) set -- "${places.bundles}/statusline.js" ;;
  esac
  cd "${places.state}" || exit
  ${prepareDeno(`${places.cache}/${STATUS_LINE_CACHE}`)}
  exec "${places.deno}" run ${FLAGS} "$@"
)

_idle "$@" || printf %s "$_input" | _paint "$@" || { [ -z "$2" ] || _own "$2"; }
exit 0
`;
}
