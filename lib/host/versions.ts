/** What older versions of the host make of a settings file. The figures are from its npm builds. */

import { compareVersions } from "compare-versions";

/** The first version that skips a hook event that it does not know. Earlier ones drop the file. */
const FIRST_TOLERANT = "2.1.101";

/** The hook events of the versions before that. No version before a key has the events under it. */
const EVENTS_SINCE = {
  "0.0.0": [
    ...["PreToolUse", "PostToolUse", "Notification", "UserPromptSubmit", "SessionStart"],
    ...["SessionEnd", "Stop", "SubagentStart", "SubagentStop", "PreCompact", "PermissionRequest"],
  ],
  "2.0.56": ["PostToolUseFailure"],
  "2.1.1": [
    ...["StopFailure", "PostCompact", "Setup", "TeammateIdle", "TaskCreated", "TaskCompleted"],
    ...["Elicitation", "ElicitationResult", "ConfigChange", "WorktreeCreate", "WorktreeRemove"],
    ...["InstructionsLoaded", "CwdChanged", "FileChanged"],
  ],
  "2.1.86": ["PermissionDenied"],
};

/** Those of `events` over which this version of the host is sure to drop a whole settings file. */
export function fatalEvents(version: string, events: readonly string[]): string[] {
  if (compareVersions(version, FIRST_TOLERANT) >= 0) return [];
  const known = Object.entries(EVENTS_SINCE)
    .flatMap(([since, names]) => compareVersions(version, since) >= 0 ? names : []);
  return events.filter((event) => !known.includes(event));
}
