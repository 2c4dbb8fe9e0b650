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

Deno.test("the one quiet run of a noisy step is not taken for its usual form", async () => {
  await using box = await live();
  writeHistory(box);
  const noise = "Error: could not reach the metrics server\nDone";
  for (const day of [1, 2, 3, 4, 5]) {
    sessionAt(
      box,
      day,
      (session) =>
        session.prompt(CHORE[0]!).bash("git commit -m fix 2>&1 | tail", noise).bash("git push"),
    );
  }
  sessionAt(box, 6, (session) => session.prompt(CHORE[0]!).bash("git commit --no-verify -m fix"));

  const text = evidenceText(box.store, (await learnThemes(box)).chore);

  assert.match(text, /git commit, after 6 of \d+ prompts\n +git commit -m fix/);
});

Deno.test("a call that worked says how it differs from a failed one that looks the same when cut", async () => {
  await using box = await live();
  writeHistory(box);
  const long = `gh api graphql ${Array.from({ length: 90 }, (_, n) => `-F id${n}=${n}`).join(" ")}`;
  sessionAt(
    box,
    1,
    (session) =>
      session.prompt(CHORE[0]!).bash("gh pr view 9 --comments").edit("src/total.ts")
        .fails(`${long} --pages`, "unknown flag: --pages").bash(`${long} --paginate`),
  );

  const text = evidenceText(box.store, (await learnThemes(box)).chore);

  assert.match(
    text,
    /\[cut\]\n +\(it has `.*--paginate` where the one that failed has `.*--pages`\)/,
  );
  assert.equal(text.match(/the one that failed/g)!.length, 1);
});
