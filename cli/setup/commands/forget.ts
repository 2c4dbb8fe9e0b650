import { UserError } from "../../../lib/base/errors.ts";
import { requireText } from "../../../lib/base/files/decode.ts";
import { findHome } from "../../../lib/base/home.ts";
import { MASK } from "../../../lib/base/mask.ts";
import { counted } from "../../../lib/base/text.ts";
import { forget, type Forgotten } from "../../../lib/setup/forget/forget.ts";
import { LONGEST_FORGOTTEN, tooLong } from "../../../lib/setup/forget/forms.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { notice, print, printJson } from "../../base/terminal.ts";

const FILES_SHOWN = 20;

export default defineCommand({
  summary: "Remove every stored trace of a text, such as a secret. With -, read it from stdin",
  args: ["TEXT"],
  flags: JSON_FLAG,
  examples: ["compound forget -", 'compound forget "the name of a client"'],
  async run({ json }, text): Promise<number> {
    const forgotten = forget(findHome(), (text === "-" ? await readInput() : text).trim());
    if (json) printJson(forgotten);
    else print(linesOf(forgotten).join("\n"));
    return forgotten.remaining.length > 0 ? 1 : 0;
  },
});

function linesOf({ rows, files, lessons, ownFiles, remaining, repairs }: Forgotten): string[] {
  return [
    ...repairs.map(({ keptAs }) => `Repaired a damaged store first, which is kept as ${keptAs}`),
    rows + files.length > 0
      ? `Removed it from ${counted(rows, "row")} and ${counted(files.length, "other file")}.`
      : "No row held it.",
    "It will not be stored again.",
    ...listed(`These lessons now have ${MASK} in its place. Edit or remove them:`, lessons),
    ...listed("These files are yours, and still hold it:", ownFiles),
    ...listed("These files of compound's still hold it:", remaining),
  ];
}

function listed(heading: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const more = items.length - FILES_SHOWN;
  const shown = [
    ...items.slice(0, FILES_SHOWN),
    ...more > 0 ? [`and ${more} more: see --json`] : [],
  ];
  return ["", heading, ...shown.map((item) => `  ${item}`)];
}

async function readInput(): Promise<string> {
  if (Deno.stdin.isTerminal()) notice("Paste the text, then press Enter and Ctrl-D.");
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of Deno.stdin.readable) {
    chunks.push(chunk);
    if ((size += chunk.length) > 4 * LONGEST_FORGOTTEN) throw tooLong();
  }
  if (size === 0) {
    throw new UserError("Standard input is empty", "Pipe the text in, or give it as TEXT");
  }
  return requireText(await new Blob(chunks).bytes(), "Standard input");
}
