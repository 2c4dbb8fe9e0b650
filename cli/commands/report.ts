import { dirname, resolve } from "node:path";
import { UserError } from "../../lib/errors.ts";
import { writeAtomically } from "../../lib/files/atomic_write.ts";
import { entryAt, followLinks } from "../../lib/files/entries.ts";
import { explained } from "../../lib/files/explained.ts";
import { dayOf } from "../../lib/text.ts";
import { defineCommand } from "../command.ts";
import { HISTORY_FLAGS } from "../context.ts";
import { invocation } from "../invocation.ts";
import { membersOf } from "../overview.ts";
import { CONTEXT } from "../report/context.ts";
import { FORGES } from "../report/forges.ts";
import { GATES } from "../report/gates.ts";
import { LESSONS } from "../report/lessons.ts";
import { page } from "../report/page.ts";
import type { Report, Sources } from "../report/report.ts";
import { SAMPLE_LABEL, show } from "../report/show.ts";
import { SKILLS } from "../report/skills.ts";
import { ALL_FLAG, openSources, REPORT_FLAGS } from "../report/sources.ts";
import { READ_HISTORY, SUMMARY } from "../report/summary.ts";
import { USAGE } from "../report/usage.ts";
import { notice, print, styled } from "../terminal.ts";

const ON_THE_PAGE: readonly Report<object>[] = [
  SUMMARY,
  LESSONS,
  SKILLS,
  FORGES,
  GATES,
  USAGE,
  CONTEXT,
];

export default defineCommand({
  summary: "Show whether lessons are working, what sessions cost, and what needs a decision",
  flags: {
    html: { value: "FILE", help: "Write every report as one page, with charts" },
    ...ALL_FLAG,
    transcripts: HISTORY_FLAGS.transcripts,
    ...REPORT_FLAGS,
  },
  examples: [
    "compound report",
    "compound report --sample --all --html sample.html",
    "compound report lessons",
    "compound report gates",
    "compound report usage",
    "compound report context",
  ],
  async run(flags): Promise<void> {
    if (flags.html && flags.json) {
      throw new UserError("--html and --json are two outputs", "Leave one out");
    }
    using sources = await openSources(flags);
    if (flags.html) return writePage(flags.html, sources, flags.sample);
    await show(SUMMARY, sources, flags);
    if (flags.json) return;
    const reports = membersOf("report")
      .filter((name) => !flags.transcripts || READ_HISTORY.has(name)).join("|");
    const more = [invocation(), "report", reports, ...sources.flags.history].join(" ");
    notice(styled("dim", `\nMore: ${more}\nOr all on one page: --html FILE`));
  },
});

function writePage(path: string, sources: Sources, sample: boolean): void {
  const views = ON_THE_PAGE.map((report) => report.describe(report.gather(sources), sources));
  const html = page(views, { day: dayOf(Date.now()), banner: sample ? SAMPLE_LABEL : undefined });
  explained(path, "write", () => {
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
