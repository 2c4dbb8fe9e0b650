/** Finding out which version of the host is installed, and whether it can read our entries. */

import { type Ended, INTERRUPTED, runChild } from "../../base/child.ts";
import { messageOf, UserError } from "../../base/errors.ts";
import { scratchFolder } from "../../base/files/scratch.ts";
import { OLDEST_HOST } from "../../base/tested_versions.ts";
import { fatalEvents } from "../../host/versions.ts";
import { WIRING } from "../../host/wiring.ts";
import { shell } from "./shell.ts";

// Inside a session the host names its own binary, which need not be on PATH.
const ASK = 'exec "${CLAUDE_CODE_EXECPATH:-claude}" --version';
const TIMEOUT_MS = 20_000;

/** Runs the host for its version, with a directory of its own. One that hangs has no version. */
export async function askHostVersion(): Promise<{ ended: Ended; version?: string }> {
  using scratch = scratchFolder();
  // The minifier drops a `using` that is read only once.
  const options = {
    cwd: scratch.path,
    env: { CLAUDE_CONFIG_DIR: scratch.path },
    timeoutMs: TIMEOUT_MS,
  };
  const ask = async (): Promise<Ended> => await runChild("It", [shell(), "-c", ASK], options);
  const ended = await ask().catch((error): Ended => {
    if (error instanceof UserError && error.exitCode === INTERRUPTED) throw error;
    return { code: 1, stdout: "", stderr: messageOf(error) };
  });
  return { ended, version: versionIn(ended) };
}

/** The version that a program printed. */
export function versionIn({ code, stdout }: Ended): string | undefined {
  return code === 0 ? /\d+\.\d+\.\d+/.exec(stdout)?.[0] : undefined;
}

/** Refuses a host that would drop the person's settings over our hooks. */
export function requireUsableHost(version: string): void {
  const [event] = fatalEvents(version, WIRING.map(({ event }) => event));
  if (event === undefined) return;
  throw new UserError(
    `Claude Code ${version} does not know the hook event ${event}, and would ignore all of your settings`,
    `Run \`claude update\`: compound needs ${OLDEST_HOST} or later`,
  );
}
