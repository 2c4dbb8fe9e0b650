import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../base/files/scratch_folder.ts";
import { inCheckout } from "../../support/checkout.ts";
import { outputOf, run } from "../../support/process.ts";

/** How many things a module declares with `using`. */
function disposalsIn(path: string): number {
  let count = 0;
  const create = () => ({
    VariableDeclaration({ kind, declarations }: Deno.lint.VariableDeclaration) {
      if (kind.endsWith("using")) count += declarations.length;
    },
  });
  Deno.lint.runPlugin(
    { name: "count", rules: { using: { create } } },
    path,
    readFileSync(path, "utf8"),
  );
  return count;
}

// Deno's minifier (esbuild 0.25.5) inlines a `using` whose name is read just once, in the statement
// after it. The source then closes its store or removes its folder, and the installed code does not.
Deno.test("minifying drops no `using`: where it would, write try and finally", async () => {
  using folder = scratchFolder();
  const cwd = inCheckout("");
  const sources = globSync("{cli,hooks,lib,statusline}/**/*.ts", { cwd })
    .filter((path) => /^ *(await )?using /m.test(readFileSync(join(cwd, path), "utf8")));
  const args = [
    "bundle",
    "--minify",
    "--inline-imports=false",
    "--outdir",
    folder.path,
    ...sources,
  ];
  outputOf(await run(Deno.execPath(), args, { cwd, env: Deno.env.toObject() }), "deno bundle");

  assert(sources.length > 0);
  const harmed = sources.filter((path) =>
    disposalsIn(join(folder.path, path.replace(/ts$/, "js"))) < disposalsIn(join(cwd, path))
  );
  assert.deepEqual(harmed, []);
});
