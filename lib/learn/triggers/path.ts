// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { UserError } from "../../base/errors.ts";
import { MAX_GLOB_WILDCARDS } from "../../base/limits.ts";
import { likeness } from "./likeness.ts";
import { longest } from "./match_input.ts";
import type { Trigger } from "./trigger.ts";

/** A glob for edited files. */
export const PATH: Trigger = {
  kind: "path",
  rank: 30,
  flag: { value: "GLOB", help: "an edit of a matching file" },
  separator: /, /,
  check(glob): void {
    if ((glob.match(/\*+/g) ?? []).length <= MAX_GLOB_WILDCARDS) return;
    throw new UserError(
      `The path "${glob}" has more than ${MAX_GLOB_WILDCARDS} wildcards`,
      "Give several simpler paths",
    );
  },
  lookup: "path",
  needles: (globs) =>
    globs.map((glob) =>
      /[{(![\\]/.test(glob) ? "" : longest(glob.replace(/^\.\//, "").split(/[*?/]/))
    ),
  match: (globs, { paths }) => globs.find((glob) => paths?.some((path) => matchesGlob(glob, path))),
  describe: (globs) => globs.map((glob) => `an edit of ${glob}`),
  misses: (globs, { path = "" }) =>
    globs.map((glob) => [likeness(glob, path), `The path does not match "${glob}"`]),
  examples: (
    globs,
  ) => [globs.map((glob) => ({ path: pathMatching(glob) })), [{ path: "another/file.example" }]],
};

/** A glob with no slash matches a file's name in any folder, and a folder matches all within it. */
function matchesGlob(glob: string, path: string): boolean {
  // Parentheses are common in the names of route folders, and picomatch would take them as a group.
  const pattern = glob.replace(/^\.\/|\/$/g, "").replace(/\\?([()|])/g, "\\$1");
  const anywhere = pattern.includes("/") ? pattern : `**/${pattern}`;
  const options = { dot: true, windows: false, nonegate: true, noextglob: true };
  return picomatch([anywhere, `${anywhere}/**`], options)(path);
}

function pathMatching(glob: string): string {
  return glob.replace(/\{([^,}]*)[^}]*\}/g, "$1").replace(/\[(\w)[^\]]*\]/g, "$1")
    .replace(/\*+|(?<=\/)$/g, "example").replaceAll("?", "x");
}
