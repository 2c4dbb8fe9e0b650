/** Making the pre-check's word lists from the store. Nothing else says what goes in them. */

import { lastSegment } from "../../base/paths.ts";
import { wordList, type WordPair } from "../../host/precheck.ts";
import { SHELLS } from "../../host/wiring.ts";
import type { Triggers } from "../../learn/lessons/lesson.ts";
import { unpackRule } from "../../learn/lessons/packed_rule.ts";
import { requiredWords } from "../../learn/triggers/match_input.ts";
import {
  dropWordLists,
  hasWordLists,
  type Moment,
  MOMENTS,
  writePrecheckFile,
} from "../../store/precheck_files.ts";
import type { Store } from "../../store/store.ts";
import { restoreWatchFlags } from "./watch.ts";

/** A row of the index of triggers, with its lesson. */
interface Row {
  kind: string;
  needle: string;
  tier: string;
  triggers: string;
}

const ROWS = `
  SELECT DISTINCT kind, needle, tier, found.triggers FROM triggers JOIN (
    SELECT id, tier, triggers FROM lessons WHERE status = 'active'
    UNION SELECT id, tier, triggers FROM shared_lessons) AS found ON found.id = lesson
  WHERE kind NOT IN ('error', 'keyword', 'path') ORDER BY kind, needle, tier, found.triggers`;

/** The checkpoint counts this command as an answer to its question. */
const LESSON_ADDED: WordPair = ["lesson", "add"];

/** Writes the lists as the store's only writer, so that no trigger can be added meanwhile. */
export function writeWordLists(store: Store, evenIfCurrent = true): void {
  store.transaction(() => {
    // A hook beside this one may have got here first.
    if (!evenIfCurrent && hasWordLists(store)) return;
    // While there is no list, no script relies on a flag.
    dropWordLists(store);
    restoreWatchFlags(store);
    for (const [name, text] of wordLists(store)) writePrecheckFile(store, "words", name, text);
  });
}

/** The files that the lists should have. */
export function wordLists(store: Store): [name: string, text: string][] {
  const entries = store.all<Row>(ROWS).flatMap(entriesOf);
  entries.push(["after-shell", LESSON_ADDED]);
  return MOMENTS.flatMap((moment) =>
    wordList(moment, entries.filter(([at]) => at === moment).map(([, pair]) => pair))
  );
}

function entriesOf({ kind, needle, tier, triggers }: Row): [Moment, WordPair][] {
  const at = (moment: Moment, pairs: WordPair[]): [Moment, WordPair][] =>
    pairs.map((pair) => [moment, pair]);
  // Before a call only a guard acts.
  const around = (calls: "shell" | "tool", pairs: WordPair[]): [Moment, WordPair][] => [
    ...tier === "guard" ? at(`before-${calls}`, pairs) : [],
    ...at(`after-${calls}`, pairs),
  ];
  switch (kind) {
    case "command":
      return around("shell", commandPairs(needle, unpackRule(JSON.parse(triggers)).triggers));
    case "tool":
      // A shell cannot ignore letter case, so the name itself is left for Deno to compare.
      return around(SHELLS.some((name) => name.toLowerCase() === needle) ? "shell" : "tool", [
        ["", ""],
      ]);
    case "signature":
      return at("after-shell", fixPairs(unpackRule(JSON.parse(triggers)).triggers));
    case "after-command":
      return at("after-shell", [[needle, ""]]);
    case "edit":
      return at("before-edit", [[needle, ""]]);
    case "branch":
      return at("before-turn", [["", ""]]);
    default:
      return [];
  }
}

/** The program with the needle, so that a lesson on `npm test` starts nothing for `cargo test`. */
function commandPairs(needle: string, { commands = [] }: Triggers): WordPair[] {
  const programs = commands.map(requiredWords)
    .filter((words) => words.at(-1)?.includes(needle))
    .map(([program = ""]) => program);
  return (programs.length > 0 ? programs : [""]).map((program) => [program, needle]);
}

/**
 * The steps of a mined lesson's working forms. When the failing form works after all, the hook looks
 * for these among the session's earlier calls, and without them would hold it against the lesson.
 */
function fixPairs({ commands, fixes = [] }: Triggers): WordPair[] {
  return (commands ? fixes : []).flatMap((fix) => fix.split(/&&|;/)).flatMap((step): WordPair[] => {
    const [program = "", next = ""] = requiredWords(step);
    const variables = (step.match(/\w+=/g) ?? []).map((name): WordPair => [name, ""]);
    if (/^(?:source|\.)$/.test(program)) return [["source", ""], [lastSegment(step), ""]];
    return [[program, /^[a-z]+$/.test(next) ? next : ""], ...variables];
  });
}
