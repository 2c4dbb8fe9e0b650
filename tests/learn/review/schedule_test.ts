import assert from "node:assert/strict";
import { draftQuestion } from "../../../lib/learn/review/question.ts";
import { beginReview, lastReviewFailure, updateReview } from "../../../lib/learn/review/records.ts";
import { dueSession, markReviewable } from "../../../lib/learn/review/schedule.ts";
import { type Live, live } from "../../support/live.ts";

const HOUR = 3_600_000;

async function busySession(box: Live): Promise<string> {
  const session = await box.session();
  for (let n = 0; n < 24; n++) await session.edit(`file-${n % 8}.ts`);
  await box.send(session.build.stop());
  return session.id;
}

Deno.test("a session that the cooldown turned away is due after it, and a reviewed one is not", async () => {
  await using box = await live();
  const { store } = box;
  const [first, second] = [await busySession(box), await busySession(box)];
  assert.equal(dueSession(store), undefined, "Neither has ended with the review on");
  markReviewable(store, first);
  markReviewable(store, second);
  assert.equal(dueSession(store), second);

  const begun = beginReview(store, (await draftQuestion(box.workspace, second))!);
  const after = (hours: number) => dueSession(store, begun.started + hours * HOUR);

  updateReview(store, { ...begun, status: "failed", problem: "Overloaded" });
  assert.deepEqual([after(20.9), after(21)], [undefined, second]);
  updateReview(store, { ...begun, status: "applied" });
  assert.deepEqual([after(20.9), after(21)], [undefined, first]);
});

Deno.test("a review that was killed counts as failed once it cannot be running any more", async () => {
  await using box = await live();
  assert.equal(lastReviewFailure(box.store), undefined);

  const { started } = beginReview(box.store, { session: null, candidates: {}, material: "" });

  assert.equal(lastReviewFailure(box.store, started + 1000), undefined);
  assert.match(lastReviewFailure(box.store, started + HOUR)!.reason, /stopped/);
});
