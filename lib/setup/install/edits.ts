/** The person's files that an install adds to, and the way back for each. */

import { join } from "node:path";
import { digest } from "../../base/files/digest.ts";
import { readUserFile, updateUserFile } from "../../base/files/user_file.ts";
import { backupsOf, type Home } from "../../base/home.ts";
import { type EditRecord, readManifest, updateManifest } from "./manifest.ts";
import type { FileChange, Step } from "./step.ts";

/** The text of a file, or undefined for no file. */
type Text = string | undefined;

/** Our part in one of the person's files. */
export interface Part {
  /** The path inside the host's directory. */
  file: string;
  what: string;
  /** Picks our part out of a file that someone else has changed too. */
  remove(text: Text, record: EditRecord | undefined, path: string): Text;
}

/** A part, with the way to bring it up to date. */
export interface Edit extends Part {
  /** `bare` is `text` without our part. Writing a second time changes nothing. */
  write(text: Text, bare: Text, path: string): Text;
}

/** Brings our part of a file up to date, unless it is already. */
export function makeEdit(edit: Edit, home: Home): Step[] {
  const path = join(home.host, edit.file);
  const options = { backups: backupsOf(home) };
  const known = readManifest(home).edits[edit.file];
  const change = changeOf(edit, path, (text) => {
    return edit.write(text, withoutPart(edit, path, text, known), path);
  });
  if (!change) return [];
  return [{
    change,
    apply(onFailure): void {
      const earlier = readManifest(home).edits[edit.file];
      let last: FileChange["text"];
      onFailure(() => {
        // If someone else has written since, an uninstall can still pick our part out.
        updateUserFile(path, (text) => last && text === last.after ? last.before : text, options);
      });
      // The file may have changed since it was shown, so the edit is worked out afresh.
      updateUserFile(path, (before) => {
        const original = withoutPart(edit, path, before, earlier);
        const after = edit.write(before, original, path);
        const record = { original, written: digest(after ?? "") };
        updateManifest(home, ({ edits }) => edits[edit.file] = record);
        last = { before, after };
        return after;
      }, options);
    },
  }];
}

/** Takes our part out of a file, if it has one. `backups` is asked where a backup can go. */
export function removePart(part: Part, home: Home, backups: () => string): Step[] {
  const path = join(home.host, part.file);
  const record = readManifest(home).edits[part.file];
  const restore = (text: Text): Text => withoutPart(part, path, text, record);
  const change = changeOf(part, path, restore);
  if (!change) return [];
  return [{ change, apply: () => void updateUserFile(path, restore, { backups: backups() }) }];
}

/** Brings the record of a file up to date with what others have written there. */
export function renewRecord(part: Part, home: Home): void {
  const path = join(home.host, part.file);
  const text = readUserFile(path);
  updateManifest(home, ({ edits }) => {
    const original = withoutPart(part, path, text, edits[part.file]);
    edits[part.file] = { original, written: digest(text ?? "") };
  });
}

/** `text` without our part: the very bytes that were there, if we were the last to write. */
function withoutPart(part: Part, path: string, text: Text, record: EditRecord | undefined): Text {
  if (text && digest(text) === record?.written) return record.original;
  return part.remove(text, record, path);
}

function changeOf(part: Part, path: string, change: (text: Text) => Text): FileChange | undefined {
  const before = readUserFile(path);
  const after = change(before);
  if (after === before) return undefined;
  const action = before === undefined ? "create" : after === undefined ? "remove" : "change";
  return { action, path, what: part.what, text: { before, after } };
}
