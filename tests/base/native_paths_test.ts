import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import * as fc from "fast-check";
import { joinPath, resolvePath } from "../../lib/base/native_paths.ts";
import { seeded } from "../support/property.ts";

const paths = fc.array(fc.constantFrom("", ".", "..", "a", ".b", "c d", "e\\f", "C:"))
  .map((names) => names.join("/"));

Deno.test("paths are resolved and joined as node:path does it", () => {
  fc.assert(
    fc.property(paths, (path) => {
      assert.equal(resolvePath(path), resolve(path));
      if (path !== "") assert.equal(joinPath(path, "one", "two"), join(path, "one", "two"));
    }),
    seeded(2000),
  );
});
