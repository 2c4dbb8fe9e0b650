import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../../../lib/base/files/entries.ts";
import type { Closing } from "../../../lib/skills/forge/close.ts";
import { rowsOf } from "../../../lib/skills/forge/ledger.ts";
import { activeForges } from "../../../lib/skills/forge/records.ts";
import { inCheckout } from "../../support/checkout.ts";
import { type Live, live } from "../../support/live.ts";
import type { Order } from "./racer.ts";
import { drafted, finish, read } from "./support.ts";

const OUTCOMES = ["done", "fail", "clear"] as const;

function racers({ workspace: { home, here } }: Live, count: number) {
  // Named in a way that Deno cannot follow, or every thread would check its types again.
  const racer = JSON.stringify(import.meta.resolve("./racer.ts"));
  const url = `data:text/javascript,${encodeURIComponent(`await import(String(${racer}))`)}`;
  const threads = Array.from({ length: count }, () => new Worker(url, { type: "module" }));
  return {
    race(orders: Pick<Order, "action" | "name">[]) {
      const barrier = new Int32Array(new SharedArrayBuffer(4)).fill(orders.length);
      return Promise.all(orders.map((order, index) =>
        new Promise<Closing>((resolve) => {
          threads[index]!.onmessage = ({ data }) => resolve(data);
          threads[index]!.postMessage({ ...order, home, here, barrier });
        })
      ));
    },
    [Symbol.dispose]: () => threads.forEach((thread) => thread.terminate()),
  };
}

Deno.test("simultaneous starts all survive, and racing closers leave one outcome", async () => {
  await using box = await live();
  using threads = racers(box, 12);

  for (let trial = 1; trial <= 40; trial++) {
    const names = Array.from({ length: 12 }, (_, index) => `forge-${trial}-${index}`);
    await threads.race(names.map((name) => ({ action: "start", name })));
    assert.equal(activeForges(box.store).length, 12 * trial);
  }

  const rivals = (["fail", "clear"] as const).flatMap((rival) => Array(40).fill(rival));
  for (const [trial, rival] of [...rivals, "done", "done"].entries()) {
    const { id, name } = drafted(box.workspace, `tag-${trial}`);
    const actions = ["done", rival] as const;
    const orders = actions.map((action) => ({ action, name }));
    const closings = await threads.race(trial % 2 ? orders : orders.toReversed());

    const [outcome, ...others] = rowsOf(box.store, OUTCOMES, id);
    assert.deepEqual([others, closings.map(({ late }) => late).sort()], [[], [false, true]]);
    assert.equal(existsSync(join(box.project, ".claude/skills", name)), outcome!.kind === "done");
    assert.match(read(closings[0]!.archive!, name, "SKILL.md"), /Run the steps/);
  }
});

Deno.test("wherever done is killed while it replaces a skill, it can be run again", async () => {
  await using box = await live();
  const skills = join(box.project, ".claude/skills");
  finish(box.workspace, drafted(box.workspace, "tag", "Version 0"));
  const script = ["run", "-A", "-q", inCheckout("tests/skills/forge/killed.ts")];

  let version = 0;
  for (let killed = true; killed;) {
    const forge = drafted(box.workspace, "tag", `Version ${++version}`);
    const { code } = await box.run(Deno.execPath(), [...script, `${version}`, "forge", "done"]);
    killed = code === 128 + 9;
    assert(killed || code === 0);

    finish(box.workspace, forge);

    assert.deepEqual(rowsOf(box.store, OUTCOMES, forge.id).map(({ kind }) => kind), ["done"]);
    assert.match(read(skills, "tag/SKILL.md"), new RegExp(`Version ${version}\n`));
    assert.deepEqual([namesIn(skills), namesIn(join(box.project, ".compound"))], [["tag"], []]);
  }
  assert(version > 5, "It was killed at several points");
  const archive = join(box.host, "compound/archive/skills");
  const explained = namesIn(archive).filter((name) =>
    existsSync(join(archive, name, "WHY-ARCHIVED.md"))
  );
  assert.equal(explained.length, version);
});
