/** What makes the agent's `compound` commands work while the host's sandbox is on. */

import { join } from "node:path";
import { unlessSystemError } from "../../base/files/entries.ts";
import type { Home } from "../../base/home.ts";
import { exclusionsFor } from "../../host/sandbox.ts";
import { SETTINGS_FILE } from "../../host/wiring.ts";
import { chooseLauncher, searchPath, wordsFor } from "./launcher.ts";
import { readManifest } from "./manifest.ts";

/** The ways in which the agent may spell the command. The first is the one that hooks offer. */
export function commandWords(home: Home): string[] {
  const { command = "compound", binDirectories } = readManifest(home);
  const bin = binDirectories.at(-1);
  const launcher = bin &&
    unlessSystemError(() => chooseLauncher(home, bin, searchPath(), Deno.env.get("HOME")));
  return [...new Set([command, ...launcher ? wordsFor(launcher) : []])];
}

/**
 * Opening `state/` to the sandbox is no remedy. A skill could still not be installed, and the host
 * would approve every command of ours unasked.
 */
export function sandboxRemedy(home: Home, words = commandWords(home)): string {
  const setting = JSON.stringify({ excludedCommands: exclusionsFor(words) });
  return `To run compound outside Claude Code's sandbox, merge "sandbox": ${setting} into ` +
    `${join(home.host, SETTINGS_FILE)}. That covers \`${words[0]} …\` as a command of its own, ` +
    "with no pipe, redirection or `&&`";
}
