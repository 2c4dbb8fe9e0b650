import assert from "node:assert/strict";
import { dirname } from "node:path";
import { filesUnder, namesIn } from "../../../lib/base/files/entries.ts";
import type { Forgotten } from "../../../lib/setup/forget/forget.ts";
import { installed } from "../../support/installed.ts";
import { payloads } from "../../support/payloads.ts";
import { transcript } from "../../support/transcripts.ts";

Deno.test("after `forget -`, neither the installed hooks nor `learn` bring a text back", async () => {
  await using box = await installed();
  const holders = (): string[] =>
    filesUnder(dirname(box.state)).filter((path) =>
      Deno.statSync(path).size < 1e7 && /heronvale/i.test(Deno.readTextFileSync(path))
    );
  const work = async (): Promise<void> => {
    const build = payloads(box);
    transcript({ cwd: box.project }).prompt("Bill Heronvale")
      .fails("bill Heronvale", "error: Heronvale is unknown", 1).write(`${box.host}/projects`);
    await box.fire(build.sessionStart());
    await box.fire(build.failedBash("bill Heronvale", "error: Heronvale is unknown"));
    await box.fire(build.sessionEnd());
    // The store is one file once the session has ended.
    assert.deepEqual(namesIn(box.state).filter((name) => name.startsWith("store.db")), [
      "store.db",
    ]);
    await box.json("learn");
  };
  await box.json("lesson", "add", "Bill monthly", "--keyword", "Heronvale");
  await work();
  assert.notDeepEqual(holders(), []);

  const { stdout, code } = await box.compoundWith(
    { stdin: "heronvale\r\n" },
    "forget",
    "-",
    "--json",
  );

  const { ownFiles, lessons }: Forgotten = JSON.parse(stdout);
  assert.deepEqual([code, holders(), ownFiles.length, lessons.length], [0, [], 1, 1]);
  await work();
  assert.deepEqual(holders(), []);
});
