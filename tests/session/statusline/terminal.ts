/** The real Claude Code in its terminal UI, under a tmux server of its own. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { hostBinary, runWithModel, type Script } from "../../support/host/mod.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { eventually } from "./support.ts";

export const TMUX: string | undefined = (Deno.env.get("PATH") ?? "").split(delimiter)
  .map((folder) => join(folder, "tmux")).find((path) => existsSync(path));

export interface Terminal extends AsyncDisposable {
  /** Waits until the pane's text matches, and returns the match. */
  shows(pattern: RegExp): Promise<RegExpExecArray>;
  /** Runs a tmux command, and returns what it printed. */
  tmux(...args: string[]): Promise<string>;
}

const KEY = "a-made-up-key-for-tests";

/** Opens a session that starts on `prompt`, and may use Bash and subagents without asking. */
export async function openTerminal(
  box: Sandbox,
  script: Script,
  prompt: string,
): Promise<Terminal> {
  const onboarded = {
    hasCompletedOnboarding: true,
    theme: "dark",
    customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
    projects: { [box.project]: { hasTrustDialogAccepted: true } },
  };
  Deno.writeTextFileSync(join(box.home, ".claude.json"), JSON.stringify(onboarded));
  const env = { TMUX_TMPDIR: box.root, ANTHROPIC_API_KEY: KEY, NO_COLOR: undefined };
  const options = ["-u", "-L", "test", "-f", "/dev/null"];
  const host = [
    await hostBinary(),
    prompt,
    "--permission-mode=default",
    "--allowedTools=Bash,Agent",
  ];
  const session = ["new-session", "-d", "-x", "100", "-y", "24", ...host];
  // The client stays until the server ends, and with it the model's relay.
  const command = [TMUX!, ...options, ...session, ";", "wait-for", "end"];
  const running = runWithModel(box, script, command, { env });
  const tmux = async (...args: string[]) =>
    (await box.run(TMUX!, [...options, ...args], { env })).stdout;

  return {
    tmux,
    shows(pattern) {
      let pane = "";
      const look = async () => pattern.exec(pane = await tmux("capture-pane", "-p"));
      return eventually(() => `${pattern} in\n${pane}`, look);
    },
    async [Symbol.asyncDispose]() {
      const pid = Number(await tmux("display-message", "-p", "#{pane_pid}"));
      // Ended more gently, the host would go on writing to a home that is being removed.
      if (pid > 0) Deno.kill(-pid, "SIGKILL");
      await tmux("kill-server");
      await running;
    },
  };
}
