/** Taking out of a lesson what is true of one machine only. */

import { UserError } from "../../base/errors.ts";
import { realPath } from "../../store/project/checkout.ts";
import { conditionsOf } from "../conditions/table.ts";
import { type Draft, draftLesson } from "../lessons/draft.ts";

/** The folders that a lesson file must not name. */
export interface LocalPaths {
  /** The checkout's root, and that of the project's main working copy. */
  roots: readonly string[];
  home: string;
}

/** A draft in which paths start at the checkout's root or at `~`. */
export function toPortable(draft: Draft, { roots, home }: LocalPaths): Draft {
  const [inRoot, inHome] = [patternFor(roots), patternFor([home])];
  const rewrite = (text: string, forHome = "~"): string =>
    text.replace(inRoot, (_, slash) => slash ? "" : ".").replace(inHome, `${forHome}$1`);
  // A program keeps a path, or it would mean one that is looked up on the PATH.
  const command = (text: string): string =>
    rewrite(text.replace(inRoot, (found, slash, at) => at === 0 ? `.${slash}` : found));

  const { commands, errors = [], signatures = [], keywords = [], paths, fixes } = draft.triggers;
  const stuck = [...errors, ...keywords, ...signatures.flatMap(Object.values)]
    .find((literal) => rewrite(literal) !== literal);
  if (stuck) {
    throw new UserError(
      `The trigger "${stuck}" names a folder of this machine, and would fire for nobody else`,
      "Take the path out with `compound lesson edit`",
    );
  }
  return draftLesson({
    ...draft,
    project: draft.project ?? "",
    text: rewrite(draft.text),
    why: draft.why && rewrite(draft.why),
    conditions: Object.fromEntries(
      conditionsOf(draft.conditions).map((
        [, values, name],
      ) => [name, values.map(name === "unless-ran" ? command : (value) => rewrite(value))]),
    ),
    triggers: {
      ...draft.triggers,
      commands: commands?.map(command),
      fixes: fixes?.map(command),
      paths: paths?.map((glob) => rewrite(glob, "**")),
    },
  });
}

/** Matches any spelling of these folders where a path starts, and captures a slash after it. */
function patternFor(folders: readonly string[]): RegExp {
  const spellings = folders.flatMap((folder) => [folder, realPath(folder) ?? folder])
    .filter((folder) => folder.length > 1).sort((a, b) => b.length - a.length)
    .map((folder) => folder.split("/").map((name) => RegExp.escape(name)).join("[/\\\\]"));
  const any = spellings.join("|") || "(?!)";
  return new RegExp(`(?<![\\w.~]|\\w-)(?:${any})(?![\\w-]|\\.\\w)([/\\\\]?)`, "g");
}
