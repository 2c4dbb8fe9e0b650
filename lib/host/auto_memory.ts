/** The folder whose `MEMORY.md` the host loads into each session. */

import { asObject, asText } from "../base/json.ts";
import { normalizePath, toForwardSlashes } from "../base/paths.ts";
import { memoryFolder } from "./folders.ts";
import { type Launch, managedSettingsFiles, settingsFor } from "./session_files.ts";

/** The host loads this many lines of the index. */
export const MEMORY_LINES = 200;

/** The memory folder of a session, or undefined if auto-memory is off. */
export function autoMemoryFolder(launch: Launch): string | undefined {
  const settings = settingsFor(launch, managedSettingsFiles());
  const isOff = settings.autoMemoryEnabled === false ||
    /^(?:1|true)$/i.test(String(asObject(settings.env).CLAUDE_CODE_DISABLE_AUTO_MEMORY));
  if (isOff) return undefined;
  const named = toForwardSlashes(asText(settings.autoMemoryDirectory) ?? "");
  // The host passes over a relative path, and a bare `~/` or `/`.
  return /^(?:~|[A-Za-z]:)?\/+[^/]/.test(named)
    ? normalizePath(named.replace(/^~/, () => launch.user))
    : memoryFolder(launch.host, launch.project);
}
