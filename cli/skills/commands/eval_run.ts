import { UserError } from "../../../lib/base/errors.ts";
import { findHome } from "../../../lib/base/home.ts";
import { planRuns } from "../../../lib/skills/eval/run/plan.ts";
import { CONFIGURATIONS, TRACKS } from "../../../lib/skills/eval/run/record.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { skillFolder } from "../../../lib/skills/skill/locate.ts";
import { defineCommand, required } from "../../base/command.ts";
import { print } from "../../base/terminal.ts";
import { RUNNING_FLAGS, runOptionsOf, runPlan } from "../eval_running.ts";

export default defineCommand({
  summary: "Run a suite with one skill or with none, and print the run's directory",
  flags: {
    suite: { value: "FILE", help: "The suite to run" },
    configuration: { choices: CONFIGURATIONS, help: "Which arm of the experiment this is" },
    "runs-dir": { value: "DIR", help: "Where the run's directory is made" },
    "skill-root": { value: "DIR", help: "The skill's folder, unless this is no_skill" },
    track: { choices: TRACKS, help: "Whether the suite is held out (default visible)" },
    ...RUNNING_FLAGS,
  },
  examples: [
    "compound eval run --suite suite.json --configuration no_skill --runs-dir runs",
    "compound eval run --suite suite.json --configuration candidate --skill-root csv-totals " +
    "--runs-dir runs --host claude --policy workspace-write",
  ],
  async run(flags): Promise<void> {
    const suite = required("--suite", flags.suite, "Give its file, or the folder that holds it");
    const choices = `Use one of: ${CONFIGURATIONS.join(", ")}`;
    const configuration = required("--configuration", flags.configuration, choices);
    const runsDir = required("--runs-dir", flags["runs-dir"], "Name a folder to keep runs in");
    const skillRoot = flags["skill-root"] && skillFolder(flags["skill-root"], findHome());
    const options = { ...runOptionsOf(flags), runsDir };
    using plan = await planRuns(
      [{ suite: readSuite(suite), configuration, skillRoot, track: flags.track }],
      options,
    );
    const [run] = await runPlan(plan, flags.yes) ?? [];
    if (!run) return;
    print(run.directory);
    if (run.manifest.status !== "integrity_error") return;
    throw new UserError(
      "The run's copy of the suite or the skill was changed while it ran",
      "Check that no validator writes beside itself, and run the suite again",
      1,
    );
  },
});
