/** The size of the skill listing, against the host's budget for it. */

import { maskSecrets } from "../base/secrets.ts";
import { sum } from "../base/statistics.ts";
import type { SuggestedStep } from "../base/suggested_step.ts";
import { counted } from "../base/text.ts";
import type { Launch } from "./session_files.ts";
import { budgetCommand, skillListing } from "./skill_listing.ts";

export interface ListingSize {
  skills: { name: string; path: string; characters: number }[];
  characters: number;
  /** An estimate of the host's own skills, which share the budget. */
  bundledCharacters: number;
  budget: number;
  overBound: boolean;
}

/** The skill listing of a session, against its budget. */
export function listingSize(launch: Launch): ListingSize {
  const { entries, bundled, budget } = skillListing(launch);
  const skills = entries.map(({ name, path, line }) => (
    { name: maskSecrets(name), path: maskSecrets(path), characters: `${line}\n`.length }
  )).sort((a, b) => b.characters - a.characters);
  const characters = sum(skills, (skill) => skill.characters);
  const overBound = skills.length > 0 && characters + bundled > budget;
  return { skills, characters, bundledCharacters: bundled, budget, overBound };
}

/** What to do about a listing, if it is over its budget. */
export function adviseOnListing(listing: ListingSize): SuggestedStep[] {
  if (!listing.overBound) return [];
  const needed = listing.characters + listing.bundledCharacters;
  return [{
    reason:
      `The skill listing is ${counted(needed - listing.budget, "character")} over its budget, ` +
      "so some skills lose their descriptions and stop firing. Remove some, or make room",
    command: budgetCommand(Math.ceil(needed / 1000) * 1000),
  }];
}
