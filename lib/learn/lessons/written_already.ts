/** Finding a note's words in the instructions that every session loads anyway. */

import { asLoaded, loadedFiles } from "../../host/instructions.ts";
import type { Launch } from "../../host/session_files.ts";
import type { Lesson } from "./lesson.ts";

/** A passage says the same if it has this share of the note's words, and not too many more. */
const SHARED = 0.8;
const MOST_TIMES_LONGER = 3;

/** The first sentence or list item of a loaded file, other than the note itself, that says the same. */
export function writtenAlready(
  { id, text }: Pick<Lesson, "id" | "text">,
  launch: Launch,
): { path: string; passage: string } | undefined {
  const wanted = wordsIn(text);
  for (const { path, source } of wanted.size > 0 ? loadedFiles(launch) : []) {
    const others = asLoaded(source).split(/\r?\n/).filter((line) => !line.includes(id)).join("\n");
    const passage = passagesOf(others).find((each) => {
      const words = wordsIn(each);
      return words.intersection(wanted).size >= SHARED * wanted.size &&
        words.size <= MOST_TIMES_LONGER * wanted.size;
    });
    if (passage) return { path, passage };
  }
  return undefined;
}

/** Each paragraph, heading and list item on one line, and then each of their sentences. */
function passagesOf(markdown: string): string[] {
  const blocks = markdown.replace(/<!--.*?-->/g, "").split(/\n(?=[ \t]*(?:\n|[-*+#]|\d+[.)] ))/)
    .map((block) => block.trim().replace(/^(?:[-*+]|#+|\d+[.)]) /, "").replace(/\s+/g, " "));
  return [...blocks, ...blocks.flatMap((block) => block.split(/(?<=[.!?]) |(?<=[。！？])/))];
}

/** Scripts that are written without spaces are compared by their characters. */
function wordsIn(text: string): Set<string> {
  return new Set(
    text.normalize("NFKC").toLowerCase().match(/[\u0e00-\u0eff\u3040-\u9fff]|[\p{L}\p{M}\p{N}]+/gu),
  );
}
