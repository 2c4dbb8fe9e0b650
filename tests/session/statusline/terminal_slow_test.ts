import assert from "node:assert/strict";
import { join } from "node:path";
import { shellWord } from "../../../lib/host/wiring.ts";
import { bash, delegate, say } from "../../support/host/mod.ts";
import { sandbox } from "../../support/sandbox.ts";
import { installAround } from "./support.ts";
import { openTerminal, TMUX } from "./terminal.ts";

// deno-lint-ignore no-console
if (!TMUX) console.warn("warning: the status line is not tried in a terminal, as tmux is missing");

Deno.test("in the host's terminal, a slow line of the person's shows above a forge that moves", {
  ignore: !TMUX,
}, async () => {
  await using box = await sandbox();
  const runs = join(box.root, "runs");
  // Unwrapped and at our refresh interval, the host would cancel every run of this.
  const command = `echo >>${shellWord(runs)}; sleep 1.5
    echo "mine in \${PWD##*/} at $(grep -o '"input_tokens":[0-9]*' | cut -d: -f2)"`;
  Deno.mkdirSync(join(box.project, "web"));
  await installAround(box, command);

  const forge = `${shellWord(join(box.home, ".local/bin/compound"))} forge`;
  const why = "--trigger 'the tag is wrong again' --trigger-kind user-prompt";
  const [drafting, reviewing] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  await using terminal = await openTerminal(box, {
    main: [
      bash(`cd web && ${forge} start tag-release 6 'Tag and publish a release' ${why}`),
      { ...delegate("Draft the skill"), usage: { input_tokens: 4242 } },
      // The terminal UI puts the subagent in the background, and a reply would run the line again.
      () => reviewing.promise.then(() => say("Forged.")),
    ],
    agents: {
      "Draft the skill": [
        bash(`${forge} step 2 drafting`),
        () => drafting.promise.then(() => bash(`${forge} step 3 reviewing`)),
        () => reviewing.promise.then(() => say("Drafted.")),
      ],
    },
  }, "Forge a skill");
  using _release = { [Symbol.dispose]: () => [drafting, reviewing].forEach((it) => it.resolve()) };

  const showing = (spinner: string, progress: string) =>
    terminal.shows(
      new RegExp(`mine in web at 4242\\n +(${spinner}) forge tag-release ${progress}`),
    );
  const spinners: string[] = [];
  while (spinners.length < 4) {
    spinners.push((await showing(`[^ ${spinners.join("")}]`, "▕████········▏ 2/6  33%"))[1]!);
  }
  const runsSoFar = Deno.readTextFileSync(runs);
  drafting.resolve();
  const [, spinner] = await showing(".", "▕██████······▏ 3/6  50%");
  await showing(`[^${spinner}]`, "▕██████······▏ 3/6  50%");

  assert.equal(Deno.readTextFileSync(runs), runsSoFar, "A subagent's work ran the person's line");
});
