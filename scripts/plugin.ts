/** `deno task plugin [DIR]`: the hooks and the CLI as a plugin folder for Claude Code. */

import { dirname, join } from "node:path";
import { UserError } from "../lib/base/errors.ts";
import { entryAt } from "../lib/base/files/entries.ts";
import { PLUGIN_NAME, pluginNameAt } from "../lib/host/plugin.ts";
import { pluginFiles } from "../lib/setup/plugin/files.ts";
import { buildTask } from "./build_task.ts";

const NAME = "compound-plugin";

function checkOutput(output: string): void {
  const earlier = join(output, NAME);
  if (!entryAt(earlier) || pluginNameAt(earlier) === PLUGIN_NAME) return;
  throw new UserError(`${earlier} is not an earlier build`, "Move it away, or name another folder");
}

const TASK = { name: "plugin", product: "a plugin for Claude Code", checkOutput };

await buildTask(TASK, (release, folder) => {
  for (const { path, text, mode } of pluginFiles(release)) {
    const file = join(folder, NAME, path);
    Deno.mkdirSync(dirname(file), { recursive: true });
    Deno.writeTextFileSync(file, text, { mode });
  }
  Deno.copyFileSync(new URL("../LICENSE", import.meta.url), join(folder, NAME, "LICENSE"));

  const earlier = join(dirname(folder), NAME);
  if (pluginNameAt(earlier) === PLUGIN_NAME) Deno.renameSync(earlier, join(folder, "earlier"));
  return [NAME];
});
