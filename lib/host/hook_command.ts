/** The shell line with which the host starts a hook, and the script in `app/` that it runs. */

import { precheck } from "./precheck.ts";
import {
  bundleOf,
  compiledName,
  HOOK_NAMES,
  type HookName,
  type HookSetup,
  MARKER,
  permissionsOf,
  shellWord,
  type Wire,
  wiringOf,
} from "./wiring.ts";

/** Keeps Deno from looking for anything beyond the bundle that it is given. */
export const BUNDLE_FLAGS = "--no-config --no-lock --no-npm --no-remote --no-prompt";

const SHORT_RUN = "--v8-flags=" + [
  // The code cache holds only what was compiled at load. With this that is every function.
  "--no-lazy",
  // A hook is over before V8's threads, its middle compilers, a second pass over each regular
  // expression or a collection of the young heap would pay.
  "--single-threaded",
  "--no-sparkplug",
  "--no-maglev",
  "--no-regexp-tier-up",
  "--min-semi-space-size=4",
].join();

/** The folder in `app` for Deno's code cache. It is executed, so it must not be in `state`. */
export const CACHE_FOLDER = "cache";

/** Names another folder for the code cache, so that a trial run changes nothing in `app`. */
export const CACHE_VARIABLE = "COMPOUND_CODE_CACHE";

export const HOOK_SCRIPT = "hook.sh";

/**
 * Shell that reads the script `$name` of an install: that of the host's directory, else that of
 * `~/.claude`, whose settings a profile may share. The script finds that directory in `$folder`.
 * Homes with different versions share these lines, so what they give a script never changes.
 */
export function runScript(folder: string, name: string): string {
  const script = `"$${folder}/$${name}"`;
  // With `command`, a damaged script does not end the shell with 2, which would block the call.
  return `for ${folder} in "$CLAUDE_CONFIG_DIR" ~/.claude; do [ -r ${script} ] && command . ${script}; done`;
}

/** Which entry a line is for. Without an event, it stands for a hook's usual ones. */
type HookEntry = Pick<Wire, "hook"> & Partial<Pick<Wire, "event">>;

/** Tells the script what to run. The end of a turn is never skipped, and needs no pre-check. */
export function scriptChoice({ hook, event }: HookEntry): string {
  return event === "Stop" ? `h=${hook} e=stop` : `h=${hook}`;
}

/** The line that runs a hook. Where compound is absent, it only reads its input. */
export function hookCommand(entry: HookEntry): string {
  const script = `${scriptChoice(entry)} f=compound/app/${HOOK_SCRIPT}; ${runScript("d", "f")}`;
  return `${script}; cat >/dev/null ${MARKER}${entry.hook}`;
}

/** Where a hook's script finds things, as shell text for inside double quotes. */
export interface ScriptPlaces {
  state: string;
  bundles: string;
  deno: string;
  cache: string;
}

/** The places of an install. `folder` is the variable that holds the host's directory. */
export function installedPlaces(release: string, folder = "d"): ScriptPlaces {
  const app = `$${folder}/compound/app`;
  return {
    state: `$${folder}/compound/state`,
    bundles: `${app}/${release}`,
    deno: `${app}/${release}/deno`,
    cache: `\${${CACHE_VARIABLE}:-${app}/${CACHE_FOLDER}}`,
  };
}

/** Shell that makes the path in the variable `folder` absolute, so that it holds after a `cd`. */
export function makeAbsolute(folder: string): string {
  return `case $${folder} in /* | \\\\* | ?:*) ;; *) ${folder}=$PWD/$${folder} ;; esac`;
}

/** Shell that gives Deno our code cache, and keeps the person's variables from changing its run. */
export function prepareDeno(cache: string): string {
  return `export DENO_DIR="${cache}" DENO_NO_UPDATE_CHECK=1 NODE_OPTIONS=`;
}

/** The script that runs the hook `$h`. If anything that it needs is gone, it ends with 0 in silence. */
export function hookScript(setup: HookSetup, places = installedPlaces(setup.release)): string {
  const hooks = new Set(wiringOf(setup).flatMap((wire) => "prompt" in wire ? [] : wire.hook));
  const starts = [...hooks].map((hook) => `    ${hook}) ${startOf(hook, setup, places)} ;;`);
  return `# Runs compound's hook $h on the payload in standard input.
carriage_return=
[ -z "$carriage_return" ] || return 0 # With CRLF line ends, bash would exit 2 and block the call.
unset payload head text value key tool words word first group n
set -f
${makeAbsolute("d")}

${precheck({ everyResult: setup.stateOnly })}

${prepareDeno(places.cache)}
export COMPOUND_COMMAND=${shellWord(setup.command ?? "compound")}

# Runs the hook $1 on $payload, or on standard input if that is unread. A hook that is not listed
# here was switched on by another home that shares the settings.
start() {
  case $1 in
${starts.join("\n")}
    *) false ;;
  esac || { [ "\${payload+read}" ] || cat >/dev/null; return 0; }
  if [ "\${payload+read}" ]; then printf %s "$payload" 2>/dev/null | "$@"; else "$@"; fi
}

if [ "$h:$e" = session:stop ] && cd "${places.state}" 2>/dev/null; then
  start session || exit 1
  exit 0
fi

# The input is read to its end in every case, or the host would meet a broken pipe. With no locale
# to load, cat starts sooner.
{ payload=$(LC_ALL=C cat) || payload=$(command -p cat); } 2>/dev/null
cd "${places.state}" 2>/dev/null || exit 0
[ "$h" = review ] || { LC_ALL=C; quiet 2>/dev/null && exit 0; }

# Only the session hook may look at the checkout.
[ "$h" = call ] && needs_branch 2>/dev/null && start session
start "$h" || exit 1
exit 0
`;
}

/** Shell that checks a hook's files, since Deno would fail aloud, and puts its command in `$@`. */
function startOf(hook: HookName, setup: HookSetup, { bundles, deno }: ScriptPlaces): string {
  if (setup.compile && HOOK_NAMES.includes(hook)) {
    return `set -- "${bundles}/${compiledName(hook, setup)}" && [ -x "$1" ]`;
  }
  const flags = [BUNDLE_FLAGS, SHORT_RUN, ...permissionsOf(hook, setup).map(shellWord)].join(" ");
  const files = [bundleOf(hook, setup), ...setup.chunks?.[hook] ?? []];
  return [
    `set -- "${deno}" run ${flags} "${bundles}/${files[0]}"`,
    '[ -x "$1" ]',
    ...files.map((name) => `[ -r "${bundles}/${name}" ]`),
  ].join(" &&\n      ");
}
