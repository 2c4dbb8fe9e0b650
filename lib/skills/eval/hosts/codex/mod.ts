/** The Codex CLI as a host. */

import { join } from "node:path";
import type { Connection, ConnectOptions, Host, Unavailable } from "../host.ts";
import { examineProgram } from "../program.ts";
import { answerOf } from "./events.ts";
import { makeHome, readSetup } from "./home.ts";

const FLAGS = ["--json", "--ephemeral", "--skip-git-repo-check", "--ignore-rules"];

export const codex: Host = {
  live: true,
  // It reads a skill as it reads any file, so no event says that one fired.
  reportsSkills: false,
  reportsCost: false,
  connect,
};

async function connect(
  { executable = "codex", policy, start }: ConnectOptions,
): Promise<Connection | Unavailable> {
  const needs = { product: "Codex", help: ["exec", "--help"], flags: [...FLAGS, "--sandbox"] };
  const found = await examineProgram(executable, needs, start);
  if ("unavailable" in found) return found;
  const { program, version } = found;
  const setup = readSetup();
  if ("unavailable" in setup) return setup;
  return {
    version,
    async attempt({ prompt, scratch, model, start }) {
      const flags = [...FLAGS, `--sandbox=${policy}`, ...model ? [`--model=${model}`] : []];
      const env = makeHome(join(scratch, "codex"), setup);
      return answerOf(await start([program, "exec", ...flags, "-"], { env, input: prompt }));
    },
  };
}
