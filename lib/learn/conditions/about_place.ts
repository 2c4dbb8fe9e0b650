/** Conditions on where something happens. */

import { UserError } from "../../base/errors.ts";
import { isAbsolute, normalizePath, relativeTo } from "../../base/paths.ts";
import { matchesWhole } from "../triggers/glob.ts";
import { pathMatching } from "../triggers/path.ts";
import type { Condition } from "./condition.ts";

export const BRANCH: Condition = {
  flag: { value: "NAME", help: "on this branch" },
  separator: /,/,
  holds: (names, { branch }) =>
    branch !== undefined && names.some((name) => matchesWhole(name, branch)),
  describe: (names) => `on the branch ${names.join(" or ")}`,
  explain: (_, { branch }) => `The branch is ${branch}.`,
  examples: ([name]) => [{ branch: pathMatching(name!) }, { branch: "another-branch" }],
};

export const IN: Condition = {
  flag: { value: "DIR", help: "in this folder of the project" },
  separator: /, /,
  fromTyped(typed): string {
    const folder = normalizePath(typed.replaceAll("\\", "/").replace(/\/\*+$/, ""));
    if (folder && !isAbsolute(folder) && !/^\.\.(?:\/|$)|\*/.test(folder)) return folder;
    throw new UserError(
      `"${typed}" is not a folder inside the project`,
      "Give one such as packages/web, or none for the whole project",
    );
  },
  narrows: true,
  // Where a lesson is about earlier edits, it is they that have been narrowed to these folders.
  holds: (folders, { location, edits }) =>
    edits.length > 0 || folders.some((folder) => relativeTo(folder, location ?? "") !== undefined),
  describe: (folders) => `in ${folders.join(" or ")}`,
  examples([folder], { path, edited }): ReturnType<Condition["examples"]> {
    const inside = (file: string): boolean => relativeTo(folder!, file) !== undefined;
    const [key, file] = path ? ["path", path] : ["edited", edited];
    if (!file) return [{ in: folder }, { in: "another" }];
    return [{ [key]: inside(file) ? file : `${folder}/${file}` }, { [key]: `another/${file}` }];
  },
};
