/** The Codex CLI as a host. */

import { join } from "node:path";
import { lastWords } from "../../../child.ts";
import { findProgram } from "../../../host/program.ts";
import { POLICIES } from "../../run/record.ts";
import type { Connection, ConnectOptions, Host, Unavailable } from "../host.ts";
import { answerOf } from "./events.ts";
import { makeHome, readSetup } from "./home.ts";

const FLAGS = ["--json", "--ephemeral", "--skip-git-repo-check", "--ignore-rules"];

export const codex: Host = {
  live: true,
  policies: POLICIES,
  // It reads a skill as it reads any file, so no event says that one fired.
  reportsSkills: false,
  hidesSkills: true,
  reportsCost: false,
  connect,
};

async function connect(
  { executable = "codex", policy, start }: ConnectOptions,
): Promise<Connection | Unavailable> {
  const program = findProgram(executable);
  if (!program) {
    return { unavailable: `${executable} was not found. Put it on PATH, or give --executable` };
  }
  const help = await start([program, "exec", "--help"]);
  if (help.code !== 0) return { unavailable: `${program} exec --help failed${lastWords(help)}` };
  const missing = [...FLAGS, "--sandbox"].filter((flag) => !help.stdout.includes(flag));
  if (missing.length > 0) {
    return { unavailable: `${program} lacks ${missing.join(", ")}. Update Codex` };
  }
  const { stdout } = await start([program, "--version"]);
  const setup = readSetup();
  return {
    version: /\d+\.\d+\S*/.exec(stdout)?.[0] ?? null,
    async attempt({ prompt, scratch, model, start }) {
      const flags = [...FLAGS, `--sandbox=${policy}`, ...model ? [`--model=${model}`] : []];
      const env = makeHome(join(scratch, "codex"), setup);
      return answerOf(await start([program, "exec", ...flags, "-"], { env, input: prompt }));
    },
  };
}
