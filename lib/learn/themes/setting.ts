/** What `history.prompts` does to an index. */

import { parentOf } from "../../base/paths.ts";
import { configuredProjects, settingsReader } from "../../store/settings/settings.ts";
import type { Parameter, Store } from "../../store/store.ts";

/** What a first run says, before the command that turns the setting off. */
export const PROMPTS_KEPT =
  "compound keeps what you typed, on this machine only: cut short, with secrets " +
  "masked and pastes left out. To stop that and delete it:";

/** The state whose settings hold for an index. That of other transcripts lies two folders down. */
function stateOf({ path }: Store): string {
  return parentOf(path).replace(/\/sources\/\w+$/, "");
}

/** Tells whether a project's prompts may be kept. It reads the settings once. */
export function promptsAllowed(index: Store): (project?: string) => boolean {
  const settingsOf = settingsReader(stateOf(index));
  return (project) => settingsOf(project)["history.prompts"];
}

/**
 * If the setting has changed since the index last saw it: deletes what was typed and the themes where
 * it is off, and has the transcripts read again for where it is on. True if any text was deleted.
 */
export function applyPromptSetting(index: Store): boolean {
  const isAllowed = promptsAllowed(index);
  const exceptions = configuredProjects(stateOf(index))
    .filter((project) => isAllowed(project) !== isAllowed());
  const setting = JSON.stringify([isAllowed(), ...exceptions.sort()]);
  const seen = index.get<{ value: string }>("SELECT value FROM meta WHERE key = 'history.prompts'");
  if (setting === (seen?.value ?? "[true]")) return false;
  return index.transaction(() => {
    index.run("REPLACE INTO meta VALUES ('history.prompts', ?)", setting);
    if (setting !== "[false]") {
      index.run("DELETE FROM meta WHERE key = 'input_list'");
      index.run(
        "UPDATE transcripts SET stamp = stamp || '@', cursor = json_remove(cursor, '$.version')",
      );
    }
    const isOff = "(project IN (SELECT value FROM json_each(?))) = ?";
    const values = [JSON.stringify(exceptions), Number(isAllowed())];
    index.run(`DELETE FROM themes WHERE ${isOff}`, ...values);
    return index.run(`DELETE FROM prompts WHERE ${isOff}`, ...values) +
        dropReasons(index, isOff, values) > 0;
  });
}

/** Deletes the reasons typed at refusals, and the candidates that quote them. */
function dropReasons(index: Store, inProject: string, values: readonly Parameter[]): number {
  const refusals = "SELECT id FROM candidates WHERE source = 'refusal'";
  const evidence = index.run(
    `DELETE FROM evidence WHERE ${inProject}
       AND (candidate IN (${refusals}) OR proposal ->> 'source' = 'refusal')`,
    ...values,
  );
  index.run(
    `DELETE FROM candidates WHERE id IN (${refusals}) AND id NOT IN (SELECT candidate FROM evidence)`,
  );
  return evidence + index.run(
    `UPDATE calls SET detail = NULL WHERE outcome = 'refused' AND detail IS NOT NULL
       AND place IN (SELECT id FROM places WHERE ${inProject})`,
    ...values,
  );
}

/** True once for a person's store: when it is first asked about an index that holds prompts. */
export function isFirstWithPrompts(index: Store, own: Store): boolean {
  return !own.get("SELECT 1 FROM meta WHERE key = 'prompts_announced'") &&
    !!index.get("SELECT 1 FROM prompts") &&
    own.run("INSERT OR IGNORE INTO meta VALUES ('prompts_announced', 1)") > 0;
}
