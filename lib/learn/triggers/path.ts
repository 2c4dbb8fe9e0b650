import { UserError } from "../../base/errors.ts";
import { MAX_GLOB_WILDCARDS } from "../../base/limits.ts";
import { matchesGlob } from "./glob.ts";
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
    if (glob.startsWith("!")) {
      throw new UserError(
        `The path "${glob}" starts with "!", and a glob cannot leave files out`,
        "Name the files that are meant, as in src/{api,web}/**",
      );
    }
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
  moment: () => "edit",
  match: (globs, { paths }) => globs.find((glob) => paths?.some((path) => matchesGlob(glob, path))),
  describe: (globs) => globs.map((glob) => `an edit of ${glob}`),
  misses: (globs, { path = "" }) =>
    globs.map((glob) => [likeness(glob, path), `The path does not match "${glob}"`]),
  examples: (
    globs,
  ) => [globs.map((glob) => ({ path: pathMatching(glob) })), [{ path: "another/file.example" }]],
};

/** A path that a glob matches. */
export function pathMatching(glob: string): string {
  return glob.replace(/\{([^,}]*)[^}]*\}/g, "$1").replace(/\[(\w)[^\]]*\]/g, "$1")
    .replace(/\*+|(?<=\/)$/g, "example").replaceAll("?", "x");
}
