/** The shell scripts in `app/` that the wired lines run. They say which release is in force. */

import { join } from "node:path";
import type { Home } from "../../base/home.ts";
import { HOOK_SCRIPT, hookScript } from "../../host/hook_command.ts";
import { textAt } from "../../host/session_files.ts";
import { STATUS_LINE_SCRIPT, statusLineScript } from "../../host/status_line_script.ts";
import type { HookSetup } from "../../host/wiring.ts";
import { DEFAULT_CHOICES } from "./choices.ts";
import { hookChunks } from "./chunks.ts";
import { readManifest } from "./manifest.ts";
import { readIn } from "./release.ts";
import { placeFile, removeWhole, type Step } from "./step.ts";
import { switchedOn } from "./switches.ts";

/** What the scripts of a finished install are made from. Undefined if it has none. */
export function installedSetup(home: Home): HookSetup | undefined {
  const manifest = readManifest(home);
  const { release, command } = manifest;
  if (!release || !hasScripts(home, release)) return undefined;
  const choices = { ...DEFAULT_CHOICES, ...manifest.choices };
  const chunks = hookChunks((file) => readIn(join(home.app, release), file));
  return { ...choices, release, command, chunks, switches: switchedOn(home, choices) };
}

/** Whether the scripts start this release. Before 0.3 the settings held whole commands. */
export function hasScripts({ app }: Home, release: string): boolean {
  return textAt(join(app, HOOK_SCRIPT))?.includes(`/${release}/`) ?? false;
}

export function placeScripts({ app }: Home, setup: HookSetup): Step[] {
  return [
    ...placeFile(join(app, HOOK_SCRIPT), hookScript(setup), "the hooks' script"),
    ...placeFile(
      join(app, STATUS_LINE_SCRIPT),
      statusLineScript(setup.release),
      "the status line's script",
    ),
  ];
}

export function removeScripts({ app }: Home): Step[] {
  return [HOOK_SCRIPT, STATUS_LINE_SCRIPT]
    .flatMap((name) => removeWhole(join(app, name), "a script"));
}
