import { UserError } from "../../../lib/base/errors.ts";
import { MAX_IMPORT_BYTES } from "../../../lib/base/limits.ts";
import { toForwardSlashes } from "../../../lib/base/paths.ts";
import { counted } from "../../../lib/base/text.ts";
import { importRecords, reassignProject } from "../../../lib/setup/transfer/import.ts";
import { parseExport } from "../../../lib/setup/transfer/parse.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { megabytes } from "../../base/layout.ts";
import { notice, print, printJson } from "../../base/terminal.ts";
import { openWithLessons } from "../../learn/lesson_workspace.ts";

const NAMED = 5;
const GIVE_EXPORT = "Give a file from `compound export`, or - and a pipe";

export default defineCommand({
  summary: "Add what an export holds and you do not have yet",
  args: ["FILE"],
  flags: {
    "from-project": {
      value: "PATH",
      help: "Take what belonged to the project at PATH as this project's",
    },
    ...JSON_FLAG,
  },
  examples: [
    "compound import compound.jsonl",
    "compound import compound.jsonl --from-project /old/path/of/this/project",
  ],
  async run({ "from-project": from, json }, file): Promise<void> {
    const { records, unknown } = parseExport(file === "-" ? "stdin" : file, await bytesOf(file));
    using workspace = await openWithLessons();
    const imported = importRecords(
      workspace,
      from === undefined
        ? records
        : reassignProject(records, toForwardSlashes(from), workspace.here.project),
    );
    if (json) return printJson({ ...imported, skipped: [...imported.skipped, ...unknown] });
    const { added, duplicates, skipped } = imported;
    for (const { id, reason } of skipped) notice(`Skipped ${id}: ${reason}`);
    if (skipped.length > 0) {
      notice(
        "To add a project's notes, import again inside it, with --from-project if it has moved.",
      );
    }
    for (const [reason, all] of Map.groupBy(unknown, (each) => each.reason)) {
      const ids = all.slice(0, NAMED).map(({ id }) => id).join(", ");
      notice(
        `Skipped ${ids}${all.length > NAMED ? ` and ${all.length - NAMED} more` : ""}: ${reason}`,
      );
    }
    if (unknown.length > 0) notice("To add those, run `compound update` and import again.");
    const counts = [
      counted(added.lesson, "lesson"),
      counted(added.candidate, "candidate"),
      counted(added.evidence, "evidence record"),
      counted(added.decision, "decision"),
      counted(added.ledger, "ledger row"),
    ];
    print(`Imported ${counts.join(", ")}. Here already: ${counted(duplicates, "record")}.`);
  },
});

async function bytesOf(file: string): Promise<Uint8Array> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of streamOf(file)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= MAX_IMPORT_BYTES) continue;
    throw new UserError(
      `${file} is larger than the limit of ${megabytes(MAX_IMPORT_BYTES)}`,
      "Split it into files that each start with its first line",
    );
  }
  return await new Blob(chunks).bytes();
}

function streamOf(file: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  if (file === "-") {
    if (!Deno.stdin.isTerminal()) return Deno.stdin.readable;
    throw new UserError("Nothing is piped in", GIVE_EXPORT);
  }
  try {
    if (!Deno.statSync(file).isDirectory) return Deno.openSync(file).readable;
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
  throw new UserError(`No file is at "${file}"`, GIVE_EXPORT);
}
