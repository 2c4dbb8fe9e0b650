import { join } from "node:path";
import { findHome } from "../../../lib/base/home.ts";
import { settingsSnippet } from "../../../lib/host/snippet.ts";
import { SETTINGS_FILE } from "../../../lib/host/wiring.ts";
import { commandWords } from "../../../lib/setup/install/sandbox_remedy.ts";
import { defineCommand } from "../../base/command.ts";
import { notice, printJson } from "../../base/terminal.ts";

export default defineCommand({
  summary: "Print Claude Code settings that deny or ask before dangerous calls",
  flags: {
    frugal: { help: "Also bound the context, the cache, subagents and tools" },
    json: { help: "Print the settings alone, with no advice" },
  },
  examples: ["compound config snippet", "compound config snippet --frugal"],
  run({ frugal, json }): void {
    const home = findHome();
    printJson(settingsSnippet(home.state, { frugal, words: commandWords(home) }));
    if (json) return;
    notice(`\nNothing was changed. Merge what you want into ${join(home.host, SETTINGS_FILE)}.`);
    if (Deno.build.os === "linux") notice("The sandbox needs bubblewrap and socat.");
    if (frugal) notice("Nothing is compacted: when the context is full, the turn ends.");
  },
});
