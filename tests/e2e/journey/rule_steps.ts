/** The step in which a stated rule is enforced. */

import { bash, say } from "../../support/host/mod.ts";
import { runSession } from "./session.ts";
import { json, lineWith, must, type Step } from "./step.ts";

const TEXT = "Sums are kept by hand, so leave sums/ alone";

export const RULE: Step = {
  title: "A stated rule stops a shell edit, and its backtest finds the attempt",
  after: [1],
  needsHost: true,
  async run(stage) {
    const rule = ["lesson", "add", TEXT, "--path", "sums/", "--mode", "always"];
    await json(stage, ...rule);
    const command = "cksum README.md > sums/readme";
    const { requests, hookText } = await runSession(stage, `Run exactly: ${command}`, [
      bash(command),
      say("Done."),
    ]);
    const { backtest } = await json(stage, ...rule, "--dry-run");
    must(backtest.broken > 0, "The backtest did not find the attempt");
    return requests
      ? lineWith(requests[1]?.latest, TEXT, "the request")
      : lineWith(hookText.join("\n"), TEXT, "what the hooks said");
  },
};
