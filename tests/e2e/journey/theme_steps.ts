/** The step in which something that keeps being typed becomes a rule. */

import { bash, say } from "../../support/host/mod.ts";
import { runSession } from "./session.ts";
import { json, lineWith, must, type Step } from "./step.ts";

const WORDINGS = [
  "Fingerprint the readme using cksum",
  "I want the readme fingerprinted, by cksum",
  "Use cksum and fingerprint our readme",
];
const NEW_WORDING = "Time to fingerprint the readme once more (cksum)";
const RULE = "Give a fingerprint with the file's size";

export const THEME: Step = {
  title: "A request in three wordings becomes a rule, which a fourth brings up",
  after: [1],
  needsHost: true,
  async run(stage) {
    for (const prompt of WORDINGS) await runSession(stage, prompt, [bash("cksum README.md")]);
    const { themes } = await json(stage, "learn");
    const theme = themes.find(({ text }: { text: string }) => WORDINGS.includes(text));
    must(theme, "The three wordings made no theme");
    await json(stage, "lesson", "add", RULE, "--from", theme.id);
    const { requests, hookText } = await runSession(stage, NEW_WORDING, [say("Done.")]);
    return requests
      ? lineWith(requests[0]?.latest, RULE, "the request")
      : lineWith(hookText.join("\n"), RULE, "what the hooks said");
  },
};
