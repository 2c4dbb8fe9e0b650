import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { openStore } from "../../../lib/store/open.ts";
import { inCheckout } from "../../support/checkout.ts";
import { fireHooks } from "../../support/fire.ts";
import { payloads } from "../../support/payloads.ts";
import { transcript } from "../../support/transcripts.ts";
import { belongings, patient, words } from "./installation.ts";

/** More than the cap on memory, so a file that is read before it is measured ends the command. */
const HUGE = 1_100_000_000;

const x = (length: number) => "x".repeat(length);
const FORGE = "--trigger-kind user-prompt --trigger";
const PACKAGE = "skill package --source tag --host plugin --output out --manifest out.json";
const SUITE = inCheckout("examples/create/suite.json");

/** A command, what it has to say, and the sizes of the files that it finds in the project. */
const LIMITS: [command: string | string[], says: RegExp, files?: Record<string, number>][] = [
  [`lesson add ${x(2001)} --tier note`, /2001 characters, and the limit is 2000/],
  [`lesson add A --error ${x(2001)}`, /A trigger has 2001 characters/],
  [`lesson add A${Array.from({ length: 51 }, (_, n) => ` --error e${n}`).join("")}`, /limit is 50/],
  ["lesson add A --path *a*b*c*d*e*f*", /more than 6 wildcards/],
  ["lesson test", /the limit is 32768/, { ".claude/lessons/big.md": HUGE }],
  ["import big.jsonl", /larger than the limit of 250/, { "big.jsonl": HUGE }],
  ["export big.jsonl", /big\.jsonl is larger than/, { "big.jsonl": HUGE }],
  ["lesson add A --tier note", /CLAUDE\.md is larger than/, { "CLAUDE.md": HUGE }],
  [`forge start ${x(65)} 6 S ${FORGE} T`, /longer than 64 characters/],
  [`forge start n 6 ${x(2001)} ${FORGE} T`, /longer than 2,000 characters/],
  [`forge start n 6 S ${FORGE} ${x(20_001)}`, /longer than 20,000 characters/],
  [`forge start n 1000 S ${FORGE} T`, /to 999/],
  ["forge done --skill-dir tag", /larger than 5 MB/, { "tag/data.bin": HUGE }],
  ["skill check tag", /skips a file of over/, { "tag/SKILL.md": HUGE }],
  [
    PACKAGE,
    /past 25 MB/,
    Object.fromEntries([..."abcdef"].map((n) => [`tag/${n}`, 4_500_000])),
  ],
  ["eval export big.json --output-dir out", /over 1,000,000 bytes/, { "big.json": HUGE }],
  [
    ["eval", "compare", SUITE, ...words("--candidate tag --output-dir out --jobs 17")],
    /--jobs[^]*16/,
  ],
  [
    ["eval", "compare", SUITE, ...words("--candidate tag --output-dir out --timeout-seconds 1801")],
    /1,?800/,
  ],
];

/** Makes a file this long. The zeros that it gains take no room on the disk. */
function grow(path: string, size: number): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, "", { append: true });
  Deno.truncateSync(path, size);
}

Deno.test("with time and memory capped,", async (t) => {
  await using box = await patient();
  const before = belongings(box);
  await box.git("add", ".");

  for (const [command, says, files = {}] of LIMITS) {
    const args = typeof command === "string" ? words(command) : command;
    await t.step(`${args.slice(0, 2).join(" ")} refuses: ${says.source}`, async () => {
      for (const [name, size] of Object.entries(files)) grow(join(box.project, name), size);

      const { code, stdout, stderr } = await box.compound(...args);

      await box.run("/bin/sh", [
        "-c",
        "git clean -fdq; git ls-files -z | xargs -0 rm; git checkout .",
      ]);
      assert.match(stdout + stderr, says);
      assert(code === 1 || code === 2, `It exited with ${code}`);
      assert.doesNotMatch(stderr, /^\s+at /m);
      assert.deepEqual(belongings(box), before);
    });
  }

  await t.step("a transcript is read on past a line that is larger than memory", async () => {
    const session = payloads(box);
    const path = session.stop().transcript_path;
    transcript({ cwd: box.project, session: session.session }).prompt("Go").bash("echo after")
      .write(join(box.host, "projects"));
    const rest = Deno.readTextFileSync(path);
    Deno.writeTextFileSync(path, "");
    grow(path, HUGE);
    Deno.writeTextFileSync(path, `\n${rest}`, { append: true });

    const { code, stderr } = await fireHooks(box, session.stop("All 12 tests pass."));
    assert.deepEqual([code, stderr], [0, ""]);
    await box.compound("learn");
    using store = openStore(box.state);
    assert(store.get("SELECT 1 FROM calls WHERE input = 'echo after'"));
  });
});
