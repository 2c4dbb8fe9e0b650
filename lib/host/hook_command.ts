/** The shell line with which the host starts a hook. */

import {
  compiledName,
  HOOK_NAMES,
  type HookChunks,
  type HookName,
  type HookSetup,
  MARKER,
  permissionsOf,
  shellWord,
} from "./wiring.ts";

/** Keeps Deno from looking for anything beyond the bundle that it is given. */
export const BUNDLE_FLAGS = "--no-config --no-lock --no-npm --no-remote --no-prompt";

// The code cache holds only what was compiled at load. With this that is every function, so that a
// hook compiles nothing on later runs. A hook is also over before V8's threads would pay for their
// start, or its two passes over each regular expression for their cost.
const SHORT_RUN = "--v8-flags=--no-lazy,--single-threaded,--no-regexp-tier-up";

/** The folder in `app` for Deno's code cache. It is executed, so it must not be in `state`. */
export const CACHE_FOLDER = "cache";

/**
 * The shell line that runs a hook. It starts only that one process, and if anything that it needs
 * is gone it ends with 0 and in silence: the host would take a 2 as an order to block.
 */
export function hookCommand(hook: HookName, setup: HookSetup): string {
  const { state, command } = setup;
  const { check, start } = programOf(hook, setup);
  return [
    nameFolders(setup),
    `cd ${shellWord(state)} 2>/dev/null && ${check} || exit 0`,
    ...command && HOOK_NAMES.includes(hook)
      ? [`export COMPOUND_COMMAND=${shellWord(command)}`]
      : [],
    prepareDeno(setup),
    `exec ${start} ${MARKER}${hook}`,
  ].join("; ");
}

/** Shell that sets `$a` to the folder of the programs, and `$r` to the release's. */
export function nameFolders({ app, release }: HookSetup): string {
  return `a=${shellWord(app)}; r=$a/${shellWord(release)}`;
}

/** Shell that gives Deno our code cache, and keeps the person's variables from changing its run. */
export function prepareDeno(setup: HookSetup): string {
  const cache = setup.cache ? shellWord(setup.cache) : `"$a/${CACHE_FOLDER}"`;
  return `export DENO_DIR=${cache} DENO_NO_UPDATE_CHECK=1 NODE_OPTIONS=`;
}

/** How to see that a hook's files are there, and how to start it. `$r` is the release's folder. */
function programOf(hook: HookName, setup: HookSetup): { check: string; start: string } {
  if (setup.compile && HOOK_NAMES.includes(hook)) {
    const program = `"$r/${compiledName(hook, setup)}"`;
    return { check: `[ -x ${program} ]`, start: program };
  }
  return {
    check: `[ -x "$r/deno" ] && ${canLoad(hook, "$r", setup.chunks)}`,
    start: `"$r/deno" run ${denoFlags(hook, setup)} "$r/${hook}.js"`,
  };
}

/** A shell test that `folder` has what a hook's bundle starts with. Deno would fail aloud. */
export function canLoad(hook: HookName, folder: string, chunks?: HookChunks): string {
  return [`${hook}.js`, ...chunks?.[hook] ?? []]
    .map((name) => `[ -r "${folder}/${name}" ]`).join(" && ");
}

/** Deno's flags for a hook's bundle, as shell words. */
export function denoFlags(hook: HookName, choices?: { stateOnly?: boolean }): string {
  return [BUNDLE_FLAGS, SHORT_RUN, ...permissionsOf(hook, choices).map(shellWord)].join(" ");
}

/** A wired command that keeps Deno's code cache in `folder`, and so changes nothing in `app`. */
export function withCacheIn(folder: string, command: string): string {
  return command.replace(`DENO_DIR="$a/${CACHE_FOLDER}"`, () => `DENO_DIR=${shellWord(folder)}`);
}
