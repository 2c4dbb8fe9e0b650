import assert from "node:assert/strict";
import { evidenceText } from "../../../lib/learn/themes/evidence.ts";
import { live } from "../../support/live.ts";
import { CHORE, learnThemes, sessionAt, writeHistory } from "./keeping.ts";

Deno.test("a usual step is shown in its usual form, and not with the flag of one occasion", async () => {
  await using box = await live();
  writeHistory(box);
  sessionAt(box, 1, (session) => session.prompt(CHORE[0]!).bash("git push --force"));

  const text = evidenceText(box.store, (await learnThemes(box)).chore);

  assert.match(text, /git push, after 5 of 5 prompts\n +git push\n/);
});
