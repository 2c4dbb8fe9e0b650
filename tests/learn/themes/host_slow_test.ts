import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { promptsOfProject } from "../../../lib/learn/themes/prompts.ts";
import { eventually } from "../../session/statusline/support.ts";
import { openTerminal, TMUX } from "../../session/statusline/terminal.ts";
import { say } from "../../support/host/mod.ts";
import { live } from "../../support/live.ts";
import { learnThemes } from "./history.ts";

Deno.test("a prompt in the host's terminal is kept once, from its transcript or without it", {
  ignore: !TMUX,
}, async () => {
  await using box = await live();
  const holdsPrompt = (pattern: string) =>
    globSync(pattern, { cwd: box.host })
      .some((file) => Deno.readTextFileSync(join(box.host, file)).includes("tidy the café menu"));
  {
    await using terminal = await openTerminal(box, { main: [say("Done.")] }, "tidy the café menu");
    await terminal.shows(/Done\./);
    const files = ["history.jsonl", "projects/*/*.jsonl"];
    await eventually(() => `the prompt in ${files}`, () => files.every(holdsPrompt) || undefined);
  }
  const found = async () => {
    await learnThemes(box);
    return promptsOfProject(box.store, box.project).map((each) => [each.text, each.unobserved]);
  };
  assert.deepEqual(await found(), [["tidy the café menu", false]]);

  Deno.removeSync(box.projects, { recursive: true });
  box.store.exec("DELETE FROM prompts; DELETE FROM meta WHERE key = 'input_list'");

  assert.deepEqual(await found(), [["tidy the café menu", true]]);
});
