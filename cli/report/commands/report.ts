import { dirname, resolve } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import { writeAtomically } from "../../../lib/base/files/atomic_write.ts";
import { entryAt, followLinks } from "../../../lib/base/files/entries.ts";
import { withFileErrors } from "../../../lib/base/files/file_errors.ts";
import { dayOf } from "../../../lib/base/text.ts";
import { callingSession } from "../../../lib/host/folders.ts";
import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS, openWorkspace } from "../../base/context.ts";
import { invocation } from "../../base/invocation.ts";
import { ownProject } from "../../base/own_project.ts";
import { notice, print, styled } from "../../base/terminal.ts";
import { membersOf } from "../../overview.ts";
import { CONTEXT } from "../context.ts";
import { FORGES } from "../forges.ts";
import { GATES } from "../gates.ts";
import { ALL_FLAG, openInputs, REPORT_FLAGS } from "../inputs.ts";
import { LESSONS } from "../lessons.ts";
import { page } from "../page.ts";
import { type Report, type ReportInputs, SAMPLE_LABEL, show } from "../report.ts";
import { SKILLS } from "../skills.ts";
import { READ_HISTORY, SUMMARY } from "../summary.ts";
import { THEMES } from "../themes.ts";
import { USAGE } from "../usage.ts";

const ON_THE_PAGE: readonly Report<object>[] = [
  SUMMARY,
  THEMES,
  LESSONS,
  SKILLS,
  FORGES,
  GATES,
  USAGE,
  CONTEXT,
];

export default defineCommand({
  summary: "Show what you still have to type, what sessions cost, and what needs a decision",
  flags: {
    html: { value: "FILE", help: "Write every report as one page, with charts" },
    ...ALL_FLAG,
    transcripts: HISTORY_FLAGS.transcripts,
    ...REPORT_FLAGS,
  },
  examples: [
    "compound report",
    "compound report --sample --all --html sample.html",
    "compound report themes",
    "compound report lessons",
    "compound report gates",
    "compound report usage",
    "compound report context",
  ],
  async run(flags): Promise<void> {
    if (flags.html && flags.json) {
      throw new UserError("--html and --json are two outputs", "Leave one out");
    }
    // The agent may run it unasked in this form, which therefore keeps to its own project.
    const isBare = !(flags.html || flags.sample || flags.transcripts || flags.project);
    using inputs = await openInputs(isBare ? { ...flags, project: sessionProject() } : flags);
    if (flags.html) return writePage(flags.html, inputs, flags.sample);
    await show(SUMMARY, inputs, flags);
    if (flags.json) return;
    const reports = membersOf("report")
      .filter((name) => !flags.transcripts || READ_HISTORY.has(name)).join("|");
    const more = [invocation(), "report", reports, ...inputs.flags.history].join(" ");
    notice(styled("dim", `\nMore: ${more}\nOr all on one page: --html FILE`));
  },
});

function sessionProject(): string | undefined {
  if (callingSession() === undefined) return undefined;
  using workspace = openWorkspace();
  return ownProject(workspace);
}

function writePage(path: string, inputs: ReportInputs, sample: boolean): void {
  const views = ON_THE_PAGE.map((report) => report.describe(report.gather(inputs), inputs));
  const html = page(views, { day: dayOf(Date.now()), banner: sample ? SAMPLE_LABEL : undefined });
  withFileErrors(path, "write", () => {
    const target = followLinks(resolve(path));
    // Writing replaces what is there, which must not be a device or a pipe.
    if (entryAt(target)?.isFile === false) {
      throw new UserError(`${path} is not a file`, "Give --html a name such as report.html");
    }
    if (!entryAt(dirname(target))) {
      throw new UserError(
        `There is no folder ${dirname(target)}`,
        "Make it, or give --html another",
      );
    }
    writeAtomically(target, html);
  });
  print(`Wrote ${path}`);
}
