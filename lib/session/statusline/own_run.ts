/**
 * One run of the person's own status line, out of the host's reach.
 *
 * When the next paint is due, the host ends the last one's process group and all its descendants.
 * So a run gets a session of its own and loses its parent, and leaves its output in a file. One that
 * is caught just before that leaves its lock, which therefore holds the id of its process.
 */

import { CHANGED_VARIABLES, NESTED, type OwnLine } from "../../host/status_line.ts";
import { OWN_LINE_SECONDS } from "./limits.ts";

/** What a run is for. */
export interface LineRequest {
  /** The host's input, as it came. */
  input: string;
  /** The session's directory. */
  cwd: string;
}

// The input comes by a variable: unlike an argument it is private, and unlike a pipe it is whole
// even if the paint is cancelled.
const OWN_LINE = `own_line() (
  _input=$COMPOUND_INPUT _shell=$1 _command=$2
  cd "$3" || cd "$4" || cd /
  shift 4
  unset COMPOUND_INPUT ${CHANGED_VARIABLES.join(" ")}
  export ${NESTED}=1 "$@"
  printf %s "$_input" | "$_shell" -c "$_command"
)`;

const IN_BACKGROUND = `${OWN_LINE}
_files=$1 _stamp=$2 _mask=$(umask)
shift 2
umask 077
{
  _run=$(exec sh -c 'echo $PPID')
  (set -C; : >"$_files.lock") || exit
  echo "$_run" >>"$_files.lock" && printf %s "$_stamp" >"$_files.stamp" && echo >"$_files.new" ||
    exec rm -f "$_files.stamp" "$_files.new" "$_files.lock"
  exec >/dev/null
  sleep ${OWN_LINE_SECONDS} &
  _timer=$!
  {
    (umask "$_mask"; own_line "$@") >"$_files.new" && mv -f "$_files.new" "$_files.out"
    kill "$_timer"
  } &
  wait "$_timer" && _late=1
  rm -f "$_files.new" "$_files.lock"
  [ -z "$_late" ] || kill -s KILL -- "-$$"
} &`;

/**
 * Starts a run, unless one holds `<files>.lock`, and returns once it has that lock and has written
 * `stamp` to `<files>.stamp`. If the run succeeds, its output replaces `<files>.out`. On a disk
 * with no room for output it starts none, and leaves neither lock nor stamp.
 */
export function startRun(own: OwnLine, request: LineRequest, files: string, stamp: string): void {
  shell(own, request, [IN_BACKGROUND, own.shell, files, stamp], { detached: true });
}

/** Runs the line here and now, for when there is nowhere to keep its output. */
export function runNow(own: OwnLine, request: LineRequest): Uint8Array {
  const script = `${OWN_LINE}\nown_line "$@"`;
  const { success, stdout } = shell(own, request, [script, own.shell], { detached: false });
  return success ? stdout : new Uint8Array();
}

function shell(
  own: OwnLine,
  { input, cwd }: LineRequest,
  script: string[],
  { detached }: { detached: boolean },
): Deno.CommandOutput {
  const places = [cwd || own.directory, own.directory];
  return new Deno.Command(own.shell, {
    args: ["-c", ...script, own.shell, own.command, ...places, ...own.variables],
    env: { COMPOUND_INPUT: input },
    stdin: "null",
    stderr: "null",
    detached,
  }).outputSync();
}
