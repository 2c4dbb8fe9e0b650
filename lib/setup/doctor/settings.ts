/** The host's settings, and compound's own. */

import { UserError } from "../../base/errors.ts";
import { readUserFile } from "../../base/files/user_file.ts";
import { asObject } from "../../base/json.ts";
import { isInSandbox } from "../../host/sandbox.ts";
import { objectAt, settingsFiles, settingsFor, textAt } from "../../host/session_files.ts";
import { checkSettings } from "../../host/settings_parse.ts";
import { ignoredSettings } from "../../store/settings/ignored.ts";
import { settingsPath } from "../../store/settings/settings.ts";
import { readSettingsFile } from "../../store/settings/settings_file.ts";
import { fail, type Finding, type Installation, orPass, warn } from "./finding.ts";

/** Variables under which the hooks do nothing: ours, and those behind the host's `--bare` and `--safe-mode`. */
const HOOK_STOPPERS = ["COMPOUND_DISABLE", "CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"];
const MANAGED_STOPPERS = ["disableAllHooks", "allowManagedHooksOnly"];

export function checkHostSettings({ launch, managed = [] }: Installation): Finding[] {
  const [own, ...others] = new Set(settingsFiles(launch));
  const { disableAllHooks, env } = settingsFor(launch, managed);
  // The sandbox puts /dev/null in the place of a project's missing settings.
  const readable = others.filter((path) => !isInSandbox() || textAt(path) !== undefined);
  const problems = [...faultsIn(own!, fail), ...readable.flatMap((path) => faultsIn(path, warn))];
  const stop = (cause: string, remedy: string): void => void problems.push(fail(cause, remedy));
  const saysSo = settingsFiles(launch).findLast((file) => objectAt(file).disableAllHooks === true);
  if (disableAllHooks === true && saysSo) {
    stop(
      'The settings say "disableAllHooks": true, so no hook runs',
      `Take it out of ${saysSo}`,
    );
  }
  for (const name of HOOK_STOPPERS) {
    if (["", "0", "false"].includes(String(asObject(env)[name] ?? ""))) continue;
    stop(
      `${name} is set, so the hooks do nothing`,
      'Unset it in your shell, or take it out of "env" in the settings',
    );
  }
  for (const file of managed) {
    for (const key of MANAGED_STOPPERS.filter((key) => objectAt(file)[key] === true)) {
      stop(
        `${file} says "${key}": true, so no hook of yours runs`,
        "Ask whoever manages this machine",
      );
    }
  }
  return orPass(problems, "Claude Code accepts its settings");
}

/** Our hooks are in the user's file, so only a fault there is sure to stop them. */
function faultsIn(path: string, report: typeof fail): Finding[] {
  try {
    const { unknownMode } = checkSettings(readUserFile(path) ?? "", path);
    return unknownMode === undefined ? [] : [warn(
      `${path} has "defaultMode": "${unknownMode}", which voids it unless Claude Code knows that mode`,
      "Use one of the modes that `claude --help` lists under --permission-mode",
    )];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [report(error.message, "Correct it. Until then Claude Code ignores the whole file")];
  }
}

export function checkConfig({ home }: Installation): Finding[] {
  const file = readSettingsFile(home);
  const everywhere = ignoredSettings(file);
  const inProjects = Object.keys(asObject(file.projects)).flatMap((project) =>
    ignoredSettings(file, project).slice(everywhere.length).map((bad) => `${bad}, for ${project}`)
  );
  const remedy = `Correct or remove it in ${settingsPath(home.state)}. Until then it is ignored`;
  const problems = [...everywhere, ...inProjects].map((bad) => warn(bad, remedy));
  return orPass(problems, "compound's settings are valid");
}
