/** The plugin's shell scripts. They hold no path of the machine that built them. */

import { OLDEST_DENO } from "../../base/tested_versions.ts";
import { CACHE_FOLDER, hookScript } from "../../host/hook_command.ts";
import { encodeAnswer } from "../../host/payload.ts";
import { FIND_HOST, PLUGIN_DATA, PLUGIN_PATHS, PLUGIN_PLACES } from "../../host/plugin.ts";
import { type HookChunks, shellWord } from "../../host/wiring.ts";
import { stopWithout } from "../install/chunks.ts";
import { CLI_FLAGS } from "../install/launcher.ts";

const GET_DENO = `Put Deno ${OLDEST_DENO} or later on PATH, or name it in COMPOUND_DENO`;

const PATH_IF_RECENT =
  `Deno.version.deno.localeCompare("${OLDEST_DENO}", "en", { numeric: true }) >= 0 ` +
  '? Deno.execPath() : ""';

/** Prints the path of a Deno, or nothing. */
export const FIND_DENO = `#!/bin/sh
[ -z "\${COMPOUND_DENO-}" ] || { command -v "$COMPOUND_DENO"; exit; }
${FIND_HOST}
for deno in deno "\${HOME-}/.deno/bin/deno" "$d"/compound/app/*/deno; do
  command -v "$deno" && exit
done
`;

/** The remedy for a plugin that has lost a file. */
export const REBUILD = "Build it again with `deno task plugin`";

/** `compound`, for the agent's shell. `chunks` are those that the CLI starts with. */
export function launcherScript(chunks: readonly string[]): string {
  return `#!/bin/sh
root=$(CDPATH= cd -- "$(dirname -- "$(readlink -f -- "$0" || printf %s "$0")")/.." && pwd)
app="$root/${PLUGIN_PATHS.bundles}"
${stopWithout(["cli.js", ...chunks], REBUILD)}
deno=$(sh "$root/${PLUGIN_PATHS.findDeno}") || {
  printf 'error: %s\\n  %s\\n' 'compound found no Deno' ${shellWord(GET_DENO)} >&2
  exit 2
}
# Deno cannot start in a folder that has been deleted.
[ . -ef "$PWD" ] || cd /
export DENO_NO_UPDATE_CHECK=1 NODE_OPTIONS=
exec "$deno" run ${CLI_FLAGS} "$app/cli.js" "$@"
`;
}

/** Readies the hooks at the start of a session. If they cannot work, it says why and fails. */
export const START = `#!/bin/sh
case "\${COMPOUND_DISABLE-}" in '' | 0 | false) ;; *) exit 1 ;; esac
data="${PLUGIN_DATA}"
[ -n "$data" ] && mkdir -p "$data" || exit 1
export DENO_DIR="$data/${CACHE_FOLDER}" DENO_NO_UPDATE_CHECK=1 NODE_OPTIONS= NO_COLOR=1

# What is on PATH may be npm's launcher, which starts five times slower than the binary behind it.
found=$(sh "$(dirname "$0")/../${PLUGIN_PATHS.findDeno}")
real=$("$found" eval --no-config --no-lock --print ${shellWord(PATH_IF_RECENT)} </dev/null)
if [ ! -x "$real" ]; then
  ${tell(`compound is idle: it found no Deno that it can use. ${GET_DENO}.`)}
  exit 1
fi
[ "$real" -ef "$data/deno" ] || ln -sf "$real" "$data/deno"

${FIND_HOST}
if [ ! -e "${PLUGIN_PLACES.state}/store.db" ]; then
  ${tell("compound is idle until its first command. Type `! compound learn` to begin.")}
  exit 1
fi
`;

/** The script of an install, which waits for the first command to make the store. */
export function pluginHookScript(chunks: HookChunks): string {
  return `${FIND_HOST}
[ -e "${PLUGIN_PLACES.state}/store.db" ] || exec cat >/dev/null
${hookScript({ release: "", chunks }, PLUGIN_PLACES)}`;
}

function tell(notice: string): string {
  return `printf %s ${shellWord(encodeAnswer({}, { notice }))}`;
}
