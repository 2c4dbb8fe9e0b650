/** Files that were meant as lessons, and would never be read because of their name or place. */

import { distance } from "fastest-levenshtein";
import { UserError } from "../../base/errors.ts";
import { lastSegment } from "../../base/paths.ts";
import { LESSON_FOLDER } from "../../host/folders.ts";
import { realPath } from "../../store/project/checkout.ts";
import { entriesOf, isLessonName, readLessonFileText } from "./folder.ts";
import { type Problem, problemOf } from "./problem.ts";

/** What git, editors and file managers leave in a folder. */
const LITTER = /^(?:\._.*|\.(?!.*\.md$).*|\.?#.*|.*~|readme(?:\.\w+)?|thumbs\.db|desktop\.ini)$/i;
const LESSON_KEY = /^ *(?:tier *: *["']?(?:reminder|guard|note)\b|(?:commands?|errors?) *:)/im;
const PATH_OR_WORD_KEY = /^ *(?:tools?|keywords?|paths?|signatures?) *:/im;
const DEPTH = 2;

/** The misnamed and misplaced lesson files of the checkout whose real root is `root`. */
export function misnamedFiles(root: string): Problem[] {
  const inFolder = filesUnder(root, LESSON_FOLDER)
    .filter((file) => !isRead(file) && !LITTER.test(lastSegment(file)));
  const loose = filesUnder(root, ".claude", 0).filter((file) => has(root, file, [LESSON_KEY]));
  const elsewhere = lookalikeFolders(root).flatMap((folder) => {
    // A `lessons` folder at the top may well be a course, whose pages have keywords too.
    const keys = folder.includes(".") ? [LESSON_KEY, PATH_OR_WORD_KEY] : [LESSON_KEY];
    return filesUnder(root, folder).filter((file) => has(root, file, keys));
  });
  return [...inFolder, ...loose, ...elsewhere].map((file) => {
    const name = lastSegment(file).replace(/^\.+|(?:\.md)?\.\w+\s*$/gi, "");
    const cause = file !== `${LESSON_FOLDER}/${lastSegment(file)}`
      ? `It is never read, because it is not directly in ${LESSON_FOLDER}`
      : "It is never read, because a lesson's name ends in .md and starts with no dot";
    return problemOf(file, new UserError(cause, `Move it to ${LESSON_FOLDER}/${name}.md`));
  });
}

function isRead(file: string): boolean {
  return file === `${LESSON_FOLDER}/${lastSegment(file)}` && isLessonName(lastSegment(file));
}

/** Near misses of the lesson folder's name, and the lesson folders of a monorepo's packages. */
function lookalikeFolders(root: string): string[] {
  const near = (wanted: string, parent: string): string[] =>
    foldersIn(root, parent).filter((path) =>
      distance(lastSegment(path).toLowerCase(), wanted) <= 2
    );
  const packages = foldersIn(root, "").flatMap((top) => [top, ...foldersIn(root, top)])
    .filter((path) => !/(?:^|\/)\./.test(path));
  return [
    ...["", ...near(".claude", "")].flatMap((parent) => near("lessons", parent)),
    ...packages.map((path) => `${path}/${LESSON_FOLDER}`),
  ].filter((folder) => folder !== LESSON_FOLDER);
}

/** The folders in `parent`, without dependencies and other checkouts. */
function foldersIn(root: string, parent: string): string[] {
  return entriesOf(`${root}/${parent}`)
    .filter(({ name, isDirectory }) => isDirectory && !/^(?:\.git|node_modules|vendor)$/.test(name))
    .map(({ name }) => parent ? `${parent}/${name}` : name)
    .filter((path) => realPath(`${root}/${path}/.git`) === undefined);
}

function filesUnder(root: string, folder: string, depth = DEPTH): string[] {
  return entriesOf(`${root}/${folder}`).flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    return !isDirectory ? path : depth > 0 ? filesUnder(root, path, depth - 1) : [];
  });
}

/** Whether a file has frontmatter with one of these keys. */
function has(root: string, file: string, keys: readonly RegExp[]): boolean {
  try {
    const frontmatter = /^\s*---[^]*?\n---/.exec(readLessonFileText(root, file).text)?.[0] ?? "";
    return keys.some((key) => key.test(frontmatter));
  } catch {
    return false;
  }
}
