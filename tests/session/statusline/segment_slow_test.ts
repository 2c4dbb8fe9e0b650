import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { paintFrom } from "../../../lib/host/status_line.ts";
import type { StatusData } from "../../../lib/session/statusline/status_data.ts";
import type { Forge } from "../../../lib/skills/forge/forge.ts";
import { isNarrow, typeset } from "../../../statusline/ruler.ts";
import { drawSegment } from "../../../statusline/segment.ts";
import { sandbox } from "../../support/sandbox.ts";
import { aForge, NOON } from "./support.ts";

const IDLE = 2700;

function draw(
  news: Partial<StatusData>,
  { second = 0, columns = 120, tail = 38, colour = false, idle = 2700 } = {},
) {
  const paint = paintFrom({}, String(columns), NOON + second * 1000);
  const settings = { "statusline.tail": tail, "forge.idle_secs": idle };
  return drawSegment({ forges: [], untried: [], ...news }, paint, settings, { colour });
}

async function row(forge: Partial<Forge>, options?: Parameters<typeof draw>[1]) {
  return (await draw({ forges: [aForge(forge)] }, options)).join("\n").trimEnd();
}

Deno.test("with no news nothing is drawn", async () => {
  assert.deepEqual(await draw({}), []);
});

Deno.test("a running forge shows its phase and its summary in turn", async () => {
  const head = "forge tag-release ▕████········▏ 2/6  33% ·";

  assert.equal(await row({}), `⣾ ${head} drafting`);
  assert.equal(await row({}, { second: 4 }), `⡿ ${head} drafting`);
  assert.equal(await row({}, { second: 5 }), `⣟ ${head} Tag and publish a release`);
  assert.equal(await row({}, { second: 10 }), `⣻ ${head} drafting`);
});

Deno.test("a running forge never looks finished", async () => {
  assert.match(await row({ step: 0 }), /▕············▏ 0\/6 {3}0% /);
  assert.match(await row({ step: 99, steps: 100 }), /▕███████████·▏ 99\/100 {2}99% /);
  assert.match(await row({ step: 6 }), /▕███████████▒▏ 6\/6 {2}99% /);
  assert.match(await row({ step: 9 }), /▕███████████»▏ 9\/6 over /);
});

Deno.test("a status from a later version counts as running", async () => {
  assert.equal(await row({ status: "paused" as Forge["status"] }), await row({}));
});

Deno.test("a closed forge shows its mark and its message", async () => {
  const message = "It routes, and beats no skill on all of its twelve cases";

  assert.equal(
    await row({ status: "done", message }),
    "✓ forge tag-release · It routes, and beats no skill on all …",
  );
  assert.equal(await row({ status: "failed" }), "✗ forge tag-release · failed");
});

Deno.test("the bar moves while a forge works, and nothing does once it is idle", async () => {
  const frames = async (from: number) => {
    const seconds = Array.from({ length: 11 }, (_, index) => from + index);
    return await Promise.all(seconds.map((second) => row({}, { second, colour: true })));
  };
  const idle = new Set(await frames(IDLE));

  assert.equal(new Set((await frames(0)).map((frame) => /▕.*▏/.exec(frame)![0])).size, 11);
  assert.equal(idle.size, 1);
  assert([...idle][0]!.startsWith("\x1b[2m⣾"));
  assert([...idle][0]!.endsWith("\x1b[33m45m idle · drafting\x1b[0m"));
  assert.match(await row({}, { second: 40, idle: 30 }), / · 40s idle/);
  assert.match(await row({}, { second: 3 * 3600 }), / · 3h idle/);
  assert.match(await row({}, { second: 72 * 3600 }), / · 3d idle/);
});

Deno.test("several forges take turns, and each shows both its tails", async () => {
  for (const count of [2, 5, 10, 12, 30]) {
    const forges = Array.from(
      { length: count },
      (_, index) => aForge({ name: `job-${index + 1}` }),
    );
    const rows: string[] = [];
    for (let second = 0; second < 120; second++) rows.push(...await draw({ forges }, { second }));

    for (let turn = 1; turn <= count; turn++) {
      const isOwn = (row: string) => row.includes(`${turn}/${count}] job-${turn} `);
      assert(rows.slice(0, 60).some(isOwn), `${turn} of ${count} is not seen in a minute`);
      assert.equal(new Set(rows.filter(isOwn).map((row) => row.includes("drafting"))).size, 2);
    }
    if (count <= 10) assert.equal(rows.findIndex((row) => row.includes("job-2")), 6);
  }
});

Deno.test("a narrow terminal loses the details before the name and the step", async () => {
  const at = (columns: number) => row({}, { columns });

  assert.equal(await at(56), "⣾ tag-release ▕██······▏ 2/6  33% · drafting");
  assert.equal(await at(40), "⣾ tag-release ▕██····▏ 2/6");
  assert.equal(await at(20), "⣾ tag-rel… 2/6");
  assert.equal(await row({}, { tail: 0 }), "⣾ forge tag-release ▕████········▏ 2/6  33%");
});

Deno.test("an absurd COLUMNS counts as 80", () => {
  for (const columns of [undefined, "", "0", "-5", "wide", "1e9", "99999999", "80.5"]) {
    assert.equal(paintFrom({}, columns, NOON).room, 76);
  }
});

Deno.test("escapes and line breaks in recorded text do not reach the terminal", async () => {
  const phase = "one\x1b[2J\x1b]0;title\x07\ntwo\u202e\u0600";

  assert.match(await row({ phase }), / · one two$/);
});

Deno.test("every character that skips the full ruler takes one cell by it", () => {
  const narrow = Array.from({ length: 0x3000 }, (_, code) => String.fromCodePoint(code))
    .filter(isNarrow);

  assert(narrow.includes("é") && narrow.includes("—"));
  assert.deepEqual(narrow.filter((character) => stringWidth(character) !== 1), []);
});

Deno.test("a text is measured once, and again only if what was remembered is damaged", async () => {
  await using box = await sandbox();
  const measured = async () => (await typeset(["plain", "漢"], box.home)).ruler("漢")[0]!.width;
  assert.equal(await measured(), 2);
  const folder = `${box.home}/statusline`;
  const [file, ...others] = Deno.readDirSync(folder);

  assert.deepEqual(others, []);
  Deno.writeTextFileSync(`${folder}/${file!.name}`, '{"text":"漢","widths":{"漢":3}}');
  assert.equal(await measured(), 3);
  Deno.writeTextFileSync(`${folder}/${file!.name}`, '{"漢"');
  assert.equal(await measured(), 2);
});

/** Graphemes and their cells, written out so that the count owes nothing to the product's. */
const CELLS = new Map([
  ...["漢", "か", "한", "Ａ", "。", "𠮷", "か\u3099", "\u1112\u1161\u11ab"].map((g) =>
    [g, 2] as const
  ),
  ...["🚀", "👍🏽", "👩‍👩‍👧‍👦", "🇯🇵", "❤️", "1️⃣"].map((g) => [g, 2] as const),
  ...["e\u0301", "o\u0323\u0302", "ก\u0e34\u0e49", "é", "ｱ", "x", " "].map((g) => [g, 1] as const),
]);
const LONGEST_FIRST = [...CELLS.keys()].sort((a, b) => b.length - a.length);
const DRAWN = /^[ -~⣾⣽⣻⢿⡿⣟⣯⣷✓✗⚑◆▕▏█▒»·…]/;

/** The cells of a row. It fails on a piece of a grapheme or of an escape. */
function cellsOf(row: string): number {
  let cells = 0;
  for (let rest = stripVTControlCharacters(row); rest !== "";) {
    const next = LONGEST_FIRST.find((each) => rest.startsWith(each)) ?? DRAWN.exec(rest)?.[0];
    assert(next, `A broken grapheme starts ${JSON.stringify(rest)}`);
    cells += CELLS.get(next) ?? 1;
    rest = rest.slice(next.length);
  }
  return cells;
}

Deno.test("a forge keeps one width, and every row fits, whatever the text and the terminal", async () => {
  const text = fc.tuple(
    fc.constantFrom("", "", "\u0301", "🏽"),
    fc.oneof(
      fc.string({ unit: fc.constantFrom(...CELLS.keys()), maxLength: 60, size: "max" }),
      fc.string({ unit: fc.constantFrom("x", "é", " "), maxLength: 60, size: "max" }),
    ),
  ).map(([stray, text]) => stray + text);
  const moment = fc.record({
    second: fc.oneof(fc.nat(60), fc.integer({ min: IDLE, max: 1e6 })),
    colour: fc.boolean(),
    state: fc.record({
      status: fc.constantFrom("active", "active", "done", "failed"),
      step: fc.nat(120),
      steps: fc.integer({ min: 1, max: 100 }),
      phase: text,
      summary: text,
      message: text,
    }),
  });
  const screen = fc.record({ columns: fc.integer({ min: 20, max: 120 }), tail: fc.nat(60) });
  const names = fc.array(text, { minLength: 1, maxLength: 3 });
  const moments = fc.array(moment, { minLength: 4, maxLength: 4 });

  await fc.assert(
    fc.asyncProperty(screen, names, moments, async (screen, names, moments) => {
      const widths = new Set<number>();
      for (const { state, ...when } of moments) {
        const forges = names.map((name) => aForge({ ...state, name }));
        const untried = [{ ...forges[0]!, skill: `x ${state.phase}`, closed: NOON }];
        const delivery = { form: "guard", text: state.summary };
        const rows = await draw({ forges, untried, delivery }, { ...screen, ...when });

        assert.equal(rows.length, 3);
        for (const row of rows) assert(cellsOf(row) <= screen.columns - 4, `Too wide: ${row}`);
        widths.add(cellsOf(rows[0]!));
      }
      assert.equal(widths.size, 1);
    }),
    { seed: 8, numRuns: 200 },
  );
});
