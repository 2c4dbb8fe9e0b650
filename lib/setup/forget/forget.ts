/** Removing every stored trace of a text, for good. */

import { dirname, join } from "node:path";
import { UserError } from "../../base/errors.ts";
import {
  filesUnder,
  removeIfThere,
  unlessMissing,
  unlessSystemError,
} from "../../base/files/entries.ts";
import { holdsBytes, overwriteBytes } from "../../base/files/raw_bytes.ts";
import type { Home } from "../../base/home.ts";
import { allLessons, saveLesson } from "../../learn/lessons/catalog.ts";
import { forEachStore } from "../../store/all_stores.ts";
import {
  type Fingerprint,
  fingerprintOf,
  foldCase,
  forgottenPath,
  readFingerprints,
  scrubberOf,
} from "../../store/forgotten.ts";
import { openStore } from "../../store/open.ts";
import { eraseFreePages, rewriteText } from "../../store/rewrite.ts";
import { updateManifest } from "../install/manifest.ts";
import { type Repair, repairStore } from "../repair/repair.ts";
import { bytePatternOf, partialFormsOf, requireForgettable, wholeFormsOf } from "./forms.ts";
import { ownFiles, recordedPaths } from "./own_files.ts";
import { dropLostStems } from "./stems.ts";

export interface Forgotten {
  /** How many rows, in all stores, held the text. */
  rows: number;
  /** The other files of compound's in which it was overwritten. */
  files: string[];
  /** The ids of the lessons in use that held it. */
  lessons: string[];
  /** The person's files that still hold it. */
  ownFiles: string[];
  /** Files of compound's that still hold it, as when it is a part of the program. */
  remaining: string[];
  /** A damaged store is repaired first, since overwriting its log would lose what follows. */
  repairs: Repair[];
}

const STORE_FILE = /[\\/]store(?:\.v\d+-\d+)?\.db(?:-wal|-shm|-journal)?$/;

export function forget(home: Home, text: string): Forgotten {
  const { state } = home;
  requireForgettable(text);
  const repairs = repairStore(home);
  const paths = recordedPaths(state);
  requireOutsidePaths(text, [state, ...paths.roots]);
  const wholes = wholeFormsOf(text);
  const forms = [...wholes, ...partialFormsOf(text, state)];
  const pattern = bytePatternOf(forms);
  const holds = (path: string): boolean =>
    unlessSystemError(() => holdsBytes(path, pattern)) ?? false;

  // First, so that no hook writes it again behind us.
  const scrub = scrubberOf(saveFingerprints(state, forms));
  const lessons = scrubLessons(state, scrub);
  let rows = lessons.length;
  const damaged: string[] = [];
  forEachStore(state, {
    sound(store): void {
      const changed = rewriteText(store, scrub);
      if (changed > 0) dropLostStems(store);
      rows += changed;
      eraseFreePages(store);
    },
    damaged: (file) => damaged.push(file),
  });
  // The hooks make their word lists again.
  removeIfThere(join(state, "precheck"), { recursive: true });
  const files = filesUnder(dirname(state), (path) => path === home.app)
    .filter((path) => damaged.includes(path) || !STORE_FILE.test(path))
    .filter((path) => path !== join(forgottenPath(state)) && holds(path));
  for (const path of files) {
    unlessMissing(() => overwriteBytes(path, (bytes) => bytes.replace(pattern, toStars)));
  }
  // An uninstall would put such a copy back, so it goes whole. The uninstall then edits the file.
  updateManifest(home, ({ edits }) => {
    for (const [file, { original = "" }] of Object.entries(edits)) {
      if (scrub(original) !== original) delete edits[file];
    }
  });
  const remaining = filesUnder(dirname(state)).filter(holds);
  return {
    rows,
    files,
    lessons,
    ownFiles: ownFiles(home, paths).filter(holds),
    remaining,
    repairs,
  };
}

function requireOutsidePaths(text: string, folders: readonly string[]): void {
  const folder = folders.find((each) => foldCase(each).includes(foldCase(text)));
  if (folder === undefined) return;
  throw new UserError(
    `The text is a part of the path ${folder}, by which compound finds its files and lessons`,
    "Move or remove that folder first, or give the text with the words around it",
  );
}

/** Records those that are new, and returns the fingerprints of all these forms. */
function saveFingerprints(state: string, forms: readonly string[]): Fingerprint[] {
  const known = readFingerprints(state);
  const salt = known[0]?.salt ?? crypto.randomUUID();
  const all = [...new Set(forms.map(foldCase))].map((form) => fingerprintOf(form, salt));
  const lines = all.filter(({ id }) => !known.some((each) => each.id === id))
    // The line break in front ends a line that a full disk cut short.
    .map((each) => `\n${JSON.stringify(each)}`);
  Deno.mkdirSync(state, { recursive: true, mode: 0o700 });
  Deno.writeTextFileSync(forgottenPath(state), lines.join(""), { append: true, mode: 0o600 });
  return all;
}

/** Saves each lesson that holds the text again, so that the index keeps no word of its triggers. */
function scrubLessons(state: string, scrub: (text: string) => string): string[] {
  using store = openStore(state);
  return store.transaction(() =>
    allLessons(store).flatMap((lesson) => {
      const before = JSON.stringify(lesson);
      if (scrub(before) === before) return [];
      if (!lesson.shared) saveLesson(store, JSON.parse(scrub(before)));
      return lesson.id;
    })
  );
}

function toStars(bytes: string): string {
  return "*".repeat(bytes.length);
}
