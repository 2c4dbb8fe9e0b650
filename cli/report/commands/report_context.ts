import { findStaleReferences } from "../../../lib/report/stale_references.ts";
import { defineCommand } from "../../base/command.ts";
import { READ_PROJECT_FLAG } from "../../base/context.ts";
import { contextWith } from "../context.ts";
import { openInputs, REPORT_FLAGS } from "../inputs.ts";
import { show } from "../report.ts";

export default defineCommand({
  summary: "Show what loads into every session, file by file",
  flags: {
    check: { help: "Exit with 1 if a CLAUDE.md or the skill listing is above its bound" },
    ...REPORT_FLAGS,
    ...READ_PROJECT_FLAG,
  },
  examples: ["compound report context", "compound report context --check"],
  async run(flags): Promise<number> {
    using inputs = await openInputs(flags, "nothing");
    const report = contextWith(await findStaleReferences(inputs.launch));
    const { withinBounds } = await show(report, inputs, flags);
    return flags.check && !withinBounds ? 1 : 0;
  },
});
