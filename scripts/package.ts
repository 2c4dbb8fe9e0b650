/** `deno task package [DIR]`: an archive of the bundles, which installs with no network. */

import { join } from "node:path";
import { outputTail, runChild } from "../lib/base/child.ts";
import { UserError } from "../lib/base/errors.ts";
import { buildTask } from "./build_task.ts";

const TASK = { name: "package", product: "an archive that installs offline" };

await buildTask(TASK, async ({ version, files }, folder) => {
  const name = `compound-${version}`;
  Deno.mkdirSync(join(folder, name));
  for (const file of Object.keys(files)) {
    Deno.renameSync(join(folder, file), join(folder, name, file));
  }
  Deno.copyFileSync(new URL("../LICENSE", import.meta.url), join(folder, name, "LICENSE"));
  const options = { cwd: folder, timeoutMs: 60_000 };
  const ended = await runChild("tar", ["tar", "-czf", `${name}.tar.gz`, name], options);
  if (ended.code === 0) return [`${name}.tar.gz`];
  throw new UserError(`tar failed${outputTail(ended)}`, "Check that the disk has room", 1);
});
