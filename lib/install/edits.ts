/** The person's files that an install adds to, and the way back for each. */

import { join } from "node:path";
import { digest } from "../files/digest.ts";
import { readUserFile, updateUserFile } from "../files/user_file.ts";
import { backupsOf, type Home } from "../home.ts";
import { withHooks, withoutHooks } from "../host/settings_hooks.ts";
import { type HookPlaces, SETTINGS_FILE } from "../host/wiring.ts";
import { type EditRecord, readManifest, updateManifest } from "./manifest.ts";
import type { Change, Step } from "./step.ts";

/** The text of a file, or undefined for no file. */
type Text = string | undefined;

/** Our part in one of the person's files. Both directions change nothing the second time. */
export interface Edit {
  /** The path inside the host's directory. */
  file: string;
  what: string;
  add(text: Text, places: HookPlaces, path: string): string;
  remove(text: Text, original: Text, path: string): Text;
}

export const EDITS: readonly Edit[] = [
  { file: SETTINGS_FILE, what: "compound's hooks", add: withHooks, remove: withoutHooks },
];

/** Adds our part to a file, unless it is there already. */
export function addEdit(edit: Edit, home: Home, places: HookPlaces): Step[] {
  const path = join(home.host, edit.file);
  const options = { backups: backupsOf(home) };
  const change = changeOf(edit, path, (text) => edit.add(text, places, path));
  if (!change) return [];
  return [{
    change,
    apply(onFailure): void {
      const earlier = readManifest(home).edits[edit.file];
      let last: Change["text"];
      onFailure(() => {
        // If someone else has written since, an uninstall can still pick our part out.
        updateUserFile(path, (text) => last && text === last.after ? last.before : text, options);
      });
      // The file may have changed since it was shown, so the edit is worked out afresh.
      updateUserFile(path, (before) => {
        const after = edit.add(before, places, path);
        const record = { original: restored(edit, path, before, earlier), written: digest(after) };
        updateManifest(home, ({ edits }) => edits[edit.file] = record);
        last = { before, after };
        return after;
      }, options);
    },
  }];
}

/** Takes our part out of a file, if it has one. `backups` is asked where a backup can go. */
export function removeEdit(edit: Edit, home: Home, backups: () => string): Step[] {
  const path = join(home.host, edit.file);
  const record = readManifest(home).edits[edit.file];
  const restore = (text: Text): Text => restored(edit, path, text, record);
  const change = changeOf(edit, path, restore);
  if (!change) return [];
  return [{ change, apply: () => void updateUserFile(path, restore, { backups: backups() }) }];
}

/** `text` without our part: the very bytes that were there, if we were the last to write. */
function restored(edit: Edit, path: string, text: Text, record: EditRecord | undefined): Text {
  if (text !== undefined && digest(text) === record?.written) return record.original;
  // Without a record there is no proof that we made the file, so it stays.
  return edit.remove(text, record ? record.original : "", path);
}

function changeOf(edit: Edit, path: string, change: (text: Text) => Text): Change | undefined {
  const before = readUserFile(path);
  const after = change(before);
  if (after === before) return undefined;
  const action = before === undefined ? "create" : after === undefined ? "remove" : "change";
  return { action, path, what: edit.what, text: { before, after } };
}
