/** The report on what loads into every session, and how much of it is compound's. */

import { Buffer } from "node:buffer";
import { findHome } from "../home.ts";
import { asLoaded, type LoadedFile, loadedFiles } from "../host/instructions.ts";
import { PLUGIN_NAME } from "../host/plugin.ts";
import type { Launch } from "../host/session_files.ts";
import { budgetCommand, skillListing } from "../host/skill_listing.ts";
import { readManifest } from "../install/manifest.ts";
import { relativeTo } from "../paths.ts";
import { maskSecrets } from "../secrets.ts";
import type { Store } from "../store/store.ts";
import { counted } from "../text.ts";
import type { Decision } from "./decision.ts";
import { sum } from "./statistics.ts";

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
  listing: {
    skills: { name: string; path: string; characters: number }[];
    characters: number;
    /** An estimate of the host's own skills, which share the budget. */
    bundledCharacters: number;
    budget: number;
    overBound: boolean;
  };
  /** What the hooks added later on in this project's sessions. Null if they never did. */
  delivered: { characters: number; sessions: number } | null;
  withinBounds: boolean;
  decisions: Decision[];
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
  const listing = listingOf(launch);
  const decisions = [
    ...files.filter(({ overBound }) => overBound).map(trimming),
    ...widening(listing),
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

function nameOf(path: string, { directory, user }: Launch): string {
  const [below, inHome] = [relativeTo(directory, path), relativeTo(user, path)];
  if (below && directory !== user) return below;
  return inHome ? `~/${inHome}` : path;
}

/** The skill listing of a session, against its budget. */
export function listingOf(launch: Launch): ContextReport["listing"] {
  const { entries, bundled, budget } = skillListing(launch);
  const skills = entries.map(({ name, path, line }) => (
    { name: maskSecrets(name), path: maskSecrets(path), characters: `${line}\n`.length }
  )).sort((a, b) => b.characters - a.characters);
  const characters = sum(skills, (skill) => skill.characters);
  const overBound = skills.length > 0 && characters + bundled > budget;
  return { skills, characters, bundledCharacters: bundled, budget, overBound };
}

/** The characters of the skills that compound ships, whether installed or in its plugin. */
function ownIn({ skills }: ContextReport["listing"], { host }: Launch): number {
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

function trimming({ name }: ContextFile): Decision {
  return {
    reason:
      `${name}, with its imports, is above ${INSTRUCTION_BYTES / 1024} KB, and every request ` +
      "pays for it. Move what only some work needs into reminders",
    command: 'compound lesson add "TEXT" --path "GLOB"',
  };
}

/** What to do about a listing, if it is over its budget. */
export function widening(listing: ContextReport["listing"]): Decision[] {
  if (!listing.overBound) return [];
  const needed = listing.characters + listing.bundledCharacters;
  return [{
    reason:
      `The skill listing is ${counted(needed - listing.budget, "character")} over its budget, ` +
      "so some skills lose their descriptions and stop firing. Remove some, or make room",
    command: budgetCommand(Math.ceil(needed / 1000) * 1000),
  }];
}
