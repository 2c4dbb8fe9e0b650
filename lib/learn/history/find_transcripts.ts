import { messageOf } from "../../base/errors.ts";
import { realPath } from "../../store/project/checkout.ts";

/** A transcript on disk. */
export interface TranscriptFile {
  path: string;
  size: number;
  modified: number;
  born: number;
  /** Its folder was listed and holds nothing but transcripts, so no note on it need be looked for. */
  lacksNote: boolean;
}

/** A file or folder that could not be read. */
export interface Unreadable {
  path: string;
  problem: string;
}

/** The transcripts at or below `paths`, oldest first. A path that does not exist holds none. */
export function findTranscripts(
  paths: readonly string[],
): { files: TranscriptFile[]; unreadable: Unreadable[] } {
  const files: TranscriptFile[] = [];
  const unreadable: Unreadable[] = [];
  const seen = new Set<string>();

  function visit(path: string, isFolder = false, lacksNote = false): void {
    if (seen.has(path)) return;
    seen.add(path);
    try {
      const info = isFolder ? undefined : Deno.statSync(path);
      if (info?.isFile) {
        const modified = info.mtime?.getTime() ?? 0;
        const born = Math.min(info.birthtime?.getTime() || modified, modified);
        files.push({ path, size: info.size, modified, born, lacksNote });
      } else if (isFolder || info?.isDirectory) {
        const entries = [...Deno.readDirSync(path)];
        const lackNotes = entries.every(({ name }) => name.endsWith(".jsonl"));
        for (const entry of entries) visitEntry(`${path}/${entry.name}`, entry, lackNotes);
      }
    } catch (error) {
      unreadable.push({ path, problem: messageOf(error) });
    }
  }

  function visitEntry(path: string, entry: Deno.DirEntry, lacksNote: boolean): void {
    const real = entry.isSymlink ? realPath(path) : undefined;
    const isFolder = real ? Deno.statSync(real).isDirectory : entry.isDirectory;
    if (isFolder || entry.name.endsWith(".jsonl")) {
      visit(real ?? path, isFolder, lacksNote && !real);
    }
  }

  for (const path of paths.flatMap((path) => realPath(path) ?? [])) visit(path);
  files.sort((a, b) => a.born - b.born || (a.path < b.path ? -1 : 1));
  return { files, unreadable };
}
