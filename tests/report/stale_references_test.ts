import assert from "node:assert/strict";
import { join } from "node:path";
import { findStaleReferences } from "../../lib/report/stale_references.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";
import { writeFiles } from "./support.ts";

async function staleIn({ host, home, project }: Sandbox, instructions: string): Promise<string[]> {
  writeFiles(project, { "CLAUDE.md": instructions });
  const launch = { host, user: home, directory: project, root: project, project, env: {} };
  return (await findStaleReferences(launch)).map((each) => Object.values(each).join(" "));
}

Deno.test("an import that loads nothing is named, and a handle or a package is not", async () => {
  await using box = await sandbox();
  writeFiles(box.project, { "docs/style.md": "See @../gone.md" });

  const stale = await staleIn(
    box,
    "@docs/style.md and @docs/tests.md\r\nAsk @team, add @types/node, use @app.route or `@a.md`",
  );

  assert.deepEqual(stale, ["import CLAUDE.md @docs/tests.md", "import docs/style.md @../gone.md"]);
});

Deno.test("a path is named only if git tracked it, and it is neither there nor generated", async () => {
  await using box = await sandbox();
  const gone = ["src/old.ts", "tools/seed/run.sh", "dist/app.js", "index.ts", "src/größe.ts"];
  writeFiles(
    box.project,
    Object.fromEntries([...gone, "web/index.ts"].map((path) => [path, path])),
  );
  await box.git("add", ".");
  await box.git("commit", "-m", "Add");
  await box.git("rm", ...gone);
  await box.git("commit", "-m", "Remove");
  Deno.writeTextFileSync(join(box.project, ".gitignore"), "dist/\n");

  const stale = await staleIn(
    box,
    "Start in `src/old.ts:12`, or in [this](src/größe.ts). Run ./tools/seed/run.sh.\n" +
      "`tools/seed/` has more. Never edit dist/app.js. Each `index.ts`, such as web/index.ts,\n" +
      "may import `src/example.ts` and/or ../outside.md.",
  );

  assert.deepEqual(
    stale,
    ["src/old.ts", "src/größe.ts", "./tools/seed/run.sh", "tools/seed/"]
      .map((path) => `path CLAUDE.md ${path}`),
  );
});
