import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { namesIn } from "../../lib/base/files/entries.ts";
import { MIGRATIONS } from "../../lib/store/migrations.ts";
import { openStore, openStoreToInspect, storePath } from "../../lib/store/open.ts";
import type { Store } from "../../lib/store/store.ts";
import { inCheckout } from "../support/checkout.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";

const FOLDER = inCheckout("tests/store/released");
const FORMATS = namesIn(FOLDER).filter((name) => name.endsWith(".db")).map((name) =>
  name.slice(0, -3)
);

function restore(box: Sandbox, format: string): void {
  Deno.mkdirSync(dirname(storePath(box.state)), { recursive: true });
  Deno.copyFileSync(join(FOLDER, `${format}.db`), storePath(box.state));
}

function rowsOf(store: Store): Record<string, object[]> {
  const tables = store.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'");
  return Object.fromEntries(
    tables.map((
      { name },
    ) => [name, store.all<object>(`SELECT * FROM ${name}`).map((row) => ({ ...row }))]),
  );
}

Deno.test("a store in today's format is kept for later versions to open", () => {
  assert(FORMATS.includes(`format-${MIGRATIONS.length}`), "Run tests/store/released/write.ts");
});

for (const format of FORMATS) {
  Deno.test(`a store in ${format} keeps every row when it is opened`, async () => {
    await using box = await sandbox();
    restore(box, format);
    using untouched = openStoreToInspect(box.state);
    const before = rowsOf(untouched);

    using store = openStore(box.state);

    assert(before.lessons!.length > 0 && before.usage!.length > 0);
    assert.partialDeepStrictEqual(rowsOf(store), before);
  });

  Deno.test(`commands print from a store in ${format} all that its own release printed`, async () => {
    await using box = await sandbox();
    restore(box, format);
    const printed = JSON.parse(Deno.readTextFileSync(join(FOLDER, `${format}.json`)));

    for (const [command, expected] of Object.entries(printed)) {
      const { stdout } = await box.compound(...command.split(" "));
      const texts = command === "export" ? stdout.trim().split("\n") : [stdout];
      assert.partialDeepStrictEqual(texts.map((text) => JSON.parse(text)), expected, command);
    }
  });
}
