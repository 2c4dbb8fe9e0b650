import assert from "node:assert/strict";
import { join } from "node:path";
import { lastSegment } from "../../../lib/base/paths.ts";
import { findTranscripts } from "../../../lib/learn/history/find_transcripts.ts";
import { desk, writeFiles } from "../../report/support.ts";

Deno.test("a transcript lacks a note only if its own folder was listed and holds none", () => {
  using at = desk();
  writeFiles(at.root, {
    "history/bare/agent-bare.jsonl": "",
    "history/noted/agent-noted.jsonl": "",
    "history/noted/agent-noted.meta.json": "",
    "elsewhere/agent-linked.jsonl": "",
    "elsewhere/agent-named.jsonl": "",
  });
  const [history, elsewhere] = [join(at.root, "history"), join(at.root, "elsewhere")];
  Deno.symlinkSync(join(elsewhere, "agent-linked.jsonl"), join(history, "link.jsonl"));

  const { files } = findTranscripts([history, join(elsewhere, "agent-named.jsonl")]);

  const lacking = files.filter(({ lacksNote }) => lacksNote).map(({ path }) => lastSegment(path));
  assert.deepEqual([files.length, lacking], [4, ["agent-bare.jsonl"]]);
});
