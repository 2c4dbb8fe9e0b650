/** Claude Code as a host. */

import { join } from "node:path";
import { asText } from "../../../base/json.ts";
import { readSession, type Session } from "../../../host/event_stream.ts";
import {
  hasSandbox,
  intoPlugin,
  isolationFlags,
  isolationSettings,
  isolationVariables,
  neededFlags,
  sandboxFailure,
  sandboxFolders,
  skillsFired,
  withSkillFolder,
} from "../../../host/isolated.ts";
import { currentSignIn } from "../../../host/sign_in.ts";
import type { Answer, Connection, ConnectOptions, Host, Task, Unavailable } from "./host.ts";
import { examineProgram } from "./program.ts";

const UNCONFINED = "Claude Code has no sandbox on this machine (on Linux it needs bubblewrap and " +
  "socat). Its file tools keep to the workspace, but a command that the model runs can read and " +
  "write whatever you can, and use the network.";

export const claude: Host = { live: true, reportsSkills: true, reportsCost: true, connect };

async function connect(
  { executable = "claude", policy, start }: ConnectOptions,
): Promise<Connection | Unavailable> {
  const { env } = currentSignIn();
  const needs = { product: "Claude Code", help: ["--help"], flags: neededFlags(), env };
  const found = await examineProgram(executable, needs, start);
  if ("unavailable" in found) return found;
  const mayWrite = policy === "workspace-write";
  return {
    version: found.version,
    caveat: mayWrite && !hasSandbox() ? UNCONFINED : undefined,
    attempt: (task) => attempt(found.program, mayWrite, task),
  };
}

async function attempt(program: string, mayWrite: boolean, task: Task): Promise<Answer> {
  const { prompt, workspace, scratch, skill, model, allowance, start } = task;
  const signIn = currentSignIn();
  // A file, since anybody on the machine can read a command line.
  const settingsFile = join(scratch, "settings.json");
  const settings = { ...signIn.settings, ...isolationSettings(mayWrite) };
  Deno.writeTextFileSync(settingsFile, JSON.stringify(settings));
  const plugin = skill?.listed ? join(scratch, "plugin") : undefined;
  const extraFolder = skill && plugin
    ? intoPlugin(plugin, skill.name, skill.folder)
    : skill?.folder;

  const flags = isolationFlags({
    mayWrite,
    settingsFile,
    extraFolder,
    plugin,
    model,
    dollars: allowance,
  });
  using _ = sandboxFolders(workspace);
  const ran = await start([program, ...flags], {
    env: { ...signIn.env, ...isolationVariables(workspace, { listsSkills: Boolean(plugin) }) },
    input: skill && !skill.listed ? withSkillFolder(prompt, skill.folder) : prompt,
  });
  const session = readSession(ran);
  return {
    stdout: session.answer,
    stderr: ran.stderr,
    exit_code: ran.code,
    skills: skillsFired(session.calls, skill?.name),
    commands: session.calls.flatMap(({ tool, input }) =>
      tool === "Bash" ? asText(input.command) ?? [] : []
    ),
    model: session.model,
    turns: session.turns,
    tokens: session.tokens,
    cost_usd: session.dollars,
    problem: session.problem ?? hiddenProblem(session),
    overAllowance: session.overBudget,
  };
}

/** What the host reports as a success, though the skill had no fair chance. */
function hiddenProblem({ model, answer, calls }: Session): string | undefined {
  if (model === null) return `The prompt never reached a model: ${answer}`;
  const failure = sandboxFailure(calls);
  return failure && `Claude Code's sandbox failed: ${failure}`;
}
