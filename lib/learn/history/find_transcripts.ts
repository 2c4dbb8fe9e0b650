import { messageOf } from "../../base/errors.ts";
import { realPath } from "../../store/project/checkout.ts";

/** A transcript on disk. */
export interface TranscriptFile {
  path: string;
  size: number;
  modified: number;
  born: number;
  /** Its folder was listed and holds no other kind of file, so no note on it need be looked for. */
  lacksNote: boolean;
}

/** A file or folder that could not be read. */
export interface Unreadable {
  path: string;
  problem: string;
}

/** What a search for transcripts gave. */
export interface Found {
  files: TranscriptFile[];
  unreadable: Unreadable[];
}

/** The names in a folder that may lead to transcripts, and whether it holds anything else. */
export type Listing = [transcripts: string[], folders: string[], links: string[], hasMore: boolean];

export function listFolder(path: string): Listing {
  const listing: Listing = [[], [], [], false];
  for (const { name, isSymlink, isDirectory } of Deno.readDirSync(path)) {
    if (isSymlink) listing[2].push(name);
    else if (isDirectory) listing[1].push(name);
    else if (name.endsWith(".jsonl")) listing[0].push(name);
    else listing[3] = true;
  }
  return listing;
}

/** The transcripts at or below `paths`, oldest first. A path that does not exist holds none. */
export function findTranscripts(paths: readonly string[], list = listFolder): Found {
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
      } else if (isFolder || info?.isDirectory) visitFolder(path);
    } catch (error) {
      unreadable.push({ path, problem: messageOf(error) });
    }
  }

  function visitFolder(path: string): void {
    const [transcripts, folders, links, hasMore] = list(path);
    for (const name of transcripts) visit(`${path}/${name}`, false, !hasMore && links.length === 0);
    for (const name of folders) visit(`${path}/${name}`, true);
    for (const name of links) visitLink(`${path}/${name}`);
  }

  function visitLink(path: string): void {
    const real = realPath(path);
    const isFolder = real !== undefined && Deno.statSync(real).isDirectory;
    if (isFolder || path.endsWith(".jsonl")) visit(real ?? path, isFolder);
  }

  for (const path of paths.flatMap((path) => realPath(path) ?? [])) visit(path);
  files.sort((a, b) => a.born - b.born || (a.path < b.path ? -1 : 1));
  return { files, unreadable };
}
