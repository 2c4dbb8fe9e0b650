import assert from "node:assert/strict";
import type { Failure } from "../../../lib/base/failures/failure.ts";
import { symptom } from "../../../lib/learn/mining/symptom.ts";

const quoted = (errorClass: string) =>
  /fails with "(.*)"\.$/.exec(symptom("api", { key: "api", errorClass } as Failure))?.[1];

Deno.test("of an error in JSON, a lesson quotes the message", () => {
  for (
    const error of [
      '{"errors":[{"path":["query"],"message":"No field \\"size\\" here."}]}',
      '{"detail": "No field \'size\' here"}',
      'Error: {"error":{"code":<n>,"message":"No field `size` here. See the schema."}}',
    ]
  ) assert.equal(quoted(error), "No field 'size' here", error);
});

Deno.test("a long error with no spaces is cut at its last separator, not its first", () => {
  assert.equal(quoted("field:value,".repeat(13)), `${"field:value,".repeat(8)}field:value…`);
});
