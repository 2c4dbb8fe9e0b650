/** The report on what loads into every session, and how much of it is compound's. */

import { Buffer } from "node:buffer";
import { findHome } from "../base/home.ts";
import { relativeTo } from "../base/paths.ts";
import { maskSecrets } from "../base/secrets.ts";
import { sum } from "../base/statistics.ts";
import type { SuggestedStep } from "../base/suggested_step.ts";
import { asLoaded, type LoadedFile, loadedFiles } from "../host/instructions.ts";
import { adviseOnListing, type ListingSize, listingSize } from "../host/listing_size.ts";
import { PLUGIN_NAME } from "../host/plugin.ts";
import type { Launch } from "../host/session_files.ts";
import { readManifest } from "../setup/install/manifest.ts";
import type { Store } from "../store/store.ts";

/** The bound on one file of instructions, with all that it imports. */
const INSTRUCTION_BYTES = 6 * 1024;

export interface ContextFile extends Pick<LoadedFile, "path" | "kind"> {
  /** The path as a person would write it. */
  name: string;
  characters: number;
  bytes: number;
  /** The part that compound wrote: the habits block and notes. */
  ownCharacters: number;
  overBound: boolean;
}

export interface ContextReport {
  directory: string;
  /** Of the files and of the listing, without the host's own prompt and skills. */
  characters: number;
  ownCharacters: number;
  files: ContextFile[];
  listing: ListingSize;
  /** What the hooks added later on in this project's sessions. Null if they never did. */
  delivered: { characters: number; sessions: number } | null;
  withinBounds: boolean;
  decisions: SuggestedStep[];
}

const OWN_TEXT =
  /^<!--\s*compound:(\w+):start\s*-->[^]*?<!--\s*compound:\1:end\s*-->|^.*\(compound-\w+\.md\).*/gm;

export function contextReport(store: Store, launch: Launch, since = 0): ContextReport {
  const loaded = loadedFiles(launch);
  const bytesOf = ({ source }: LoadedFile): number => Buffer.byteLength(asLoaded(source));
  const files = loaded.map((file): ContextFile => ({
    path: maskSecrets(file.path),
    name: maskSecrets(nameOf(file.path, launch)),
    kind: file.kind,
    characters: asLoaded(file.source).length,
    bytes: bytesOf(file),
    ownCharacters: sum(file.source.match(OWN_TEXT) ?? [], (own) => asLoaded(own).length),
    overBound: file.kind === "instructions" &&
      sum(loaded.filter(({ via }) => via === file.path), bytesOf) > INSTRUCTION_BYTES,
  }));
  const listing = listingSize(launch);
  const decisions = [
    ...files.filter(({ overBound }) => overBound).map(adviseOnSize),
    ...adviseOnListing(listing),
  ];
  return {
    directory: maskSecrets(launch.directory),
    characters: sum(files, ({ characters }) => characters) + listing.characters,
    ownCharacters: sum(files, ({ ownCharacters }) => ownCharacters) + ownIn(listing, launch),
    files,
    listing,
    delivered: deliveredIn(store, launch.project, since),
    withinBounds: decisions.length === 0,
    decisions,
  };
}

/** A file's path as a person would write it. */
export function nameOf(path: string, { directory, user }: Launch): string {
  const [below, inHome] = [relativeTo(directory, path), relativeTo(user, path)];
  if (below && directory !== user) return below;
  return inHome ? `~/${inHome}` : path;
}

/** The characters of the skills that compound ships, whether installed or in its plugin. */
function ownIn({ skills }: ListingSize, { host }: Launch): number {
  const { shipped = {} } = readManifest(findHome(host));
  const own = skills.filter(({ name, path }) =>
    name.startsWith(`${PLUGIN_NAME}:`) || Object.hasOwn(shipped, relativeTo(host, path) ?? "")
  );
  return sum(own, ({ characters }) => characters);
}

function deliveredIn(store: Store, project: string, since: number): ContextReport["delivered"] {
  const { characters, sessions } = store.get<{ characters: number; sessions: number }>(
    `SELECT total(characters) AS characters, count(DISTINCT session) AS sessions FROM (
       SELECT session, project, at, characters FROM deliveries
       UNION ALL SELECT session, project, at, characters FROM nudges)
     WHERE project = ? AND at >= ? AND characters > 0`,
    project,
    since,
  )!;
  return sessions > 0 ? { characters, sessions } : null;
}

function adviseOnSize({ name }: ContextFile): SuggestedStep {
  return {
    reason:
      `${name}, with its imports, is above ${INSTRUCTION_BYTES / 1024} KB, and every request ` +
      "pays for it. Move what only some work needs into reminders",
    command: 'compound lesson add "TEXT" --path "GLOB"',
  };
}
