import { resolve } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import { updateUserFile } from "../../../lib/base/files/user_file.ts";
import { backupsOf } from "../../../lib/base/home.ts";
import { counted } from "../../../lib/base/text.ts";
import { exportLines } from "../../../lib/setup/transfer/export.ts";
import { HEADER } from "../../../lib/setup/transfer/records.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { notice, print } from "../../base/terminal.ts";

export default defineCommand({
  summary: "Write your lessons, queue and ledger as JSON Lines",
  args: ["[FILE]"],
  flags: {},
  examples: ["compound export > compound.jsonl", "compound export compound.jsonl"],
  run(_flags, file = "-"): void {
    using workspace = openWorkspace();
    const lines = exportLines(workspace.store);
    if (file === "-") return print(lines.join("\n"));
    updateUserFile(resolve(file), (old) => {
      if (!old || old.split("\n", 1)[0]!.includes(HEADER.format)) return `${lines.join("\n")}\n`;
      throw new UserError(`${file} exists, and is not an export`, "Choose another name");
    }, { backups: backupsOf(workspace.home) });
    notice(`Wrote ${counted(lines.length - 1, "record")} to ${file}`);
  },
});
