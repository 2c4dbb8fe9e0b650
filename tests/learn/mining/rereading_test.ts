import assert from "node:assert/strict";
import { canGuard } from "../../../lib/learn/queue/candidates.ts";
import { live } from "../../support/live.ts";
import { npmThenPnpm } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";

const UNKNOWN = "error: unrecognized subcommand 'bun'";

Deno.test("calls that an earlier version judged are judged again, and so are its backtests", async () => {
  await using box = await live();
  transcript({ cwd: box.project }).fails("trim bun test", UNKNOWN).bash("bun test")
    .bash("trim bun test 2>&1 | tail", UNKNOWN).write(box.projects);
  await box.learn();
  box.store.exec(`
    UPDATE calls SET outcome = 'unclear', signature = NULL, detail = NULL WHERE input LIKE '%tail';
    UPDATE candidates SET caught = 1, interrupted = 1;
    UPDATE transcripts SET stamp = 'older', cursor = NULL`);

  const [candidate] = await box.learn();

  assert.deepEqual(candidate!.backtest, { caught: 2, interrupted: 0 });
  assert(canGuard(candidate!));
});

Deno.test("a candidate that today's rules would not make leaves the queue", async () => {
  await using box = await live();
  npmThenPnpm({ cwd: box.project }).write(box.projects);
  assert.equal((await box.learn()).length, 1);
  box.store.exec(`
    UPDATE calls SET cause = 'state', detail = json_set(detail, '$.cause', 'state')
    WHERE outcome = 'failed';
    UPDATE meta SET value = 'older' WHERE key = 'sources'`);

  assert.deepEqual(await box.learn(), []);
});
