import assert from "node:assert/strict";
import { matchesGlob, matchesWhole } from "../../../lib/learn/triggers/glob.ts";

Deno.test("a glob matches names, folders, alternatives and classes", () => {
  const cases: [string, string[], string[]][] = [
    ["*.ts", ["a.ts", "src/.a.ts", "/abs/a.ts"], ["a.tsx", "ats"]],
    ["src/*.ts", ["src/a.ts"], ["src/b/a.ts", "lib/src/a.ts"]],
    ["src/**/*.ts", ["src/a.ts", "src/b/c/a.ts"], ["srcx/a.ts"]],
    ["src/**", ["src/a", "src/b/c"], ["src2/a", "a/src/b"]],
    ["./generated/", ["generated/a", "pkg/generated/a"], ["regenerated/a"]],
    ["**", ["a", "a/b"], []],
    ["{src,lib/{a,b}}/*.{ts,tsx}", ["src/x.tsx", "lib/b/x.ts"], ["lib/x.ts", "src/x.js"]],
    ["v[0-9][!a]?.md", ["v1bc.md"], ["v1ac.md", "vxbc.md"]],
    ["app/(shop)/[id]/*", ["app/(shop)/[id]/page.tsx"], ["app/shop/[id]/page.tsx"]],
    ["{{name}}/\\*", ["{{name}}/*"], ["{{name}}/a"]],
  ];
  for (const [glob, hits, misses] of cases) {
    assert.deepEqual([glob, ...[...hits, ...misses].filter((path) => matchesGlob(glob, path))], [
      glob,
      ...hits,
    ]);
  }
  assert.deepEqual(["main", "main/x", "x/main"].filter((name) => matchesWhole("main", name)), [
    "main",
  ]);
});

Deno.test("globs that would take a regular expression for ever come to an end", () => {
  assert(!matchesGlob(`${"*a".repeat(30)}*b`, "a".repeat(255)));
  assert(!matchesGlob(`${"{a,a}".repeat(100)}b`, "a".repeat(255)));
  assert(matchesGlob(`${"**/a/".repeat(20)}b`, `${"a/".repeat(100)}b`));
});
