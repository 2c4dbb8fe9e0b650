/** Faults of the file system, which a test may cause whether or not it runs as root. */

import { run } from "../../support/process.ts";
import type { Sandbox } from "../../support/sandbox.ts";

/** A fault in force. Disposing of it lifts it. */
export interface Fault extends AsyncDisposable {
  /** The words that, put before a command, subject it to the fault. */
  prefix?: string[];
}

const IS_ROOT = Deno.uid() === 0;
const UNSHARE = ["unshare", "--mount", ...IS_ROOT ? [] : ["--map-root-user"]];
// Permissions do not bind root until it gives these up.
const UNPRIVILEGED = IS_ROOT ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];

// The shell stays in the folder that the mount hides, and so can copy both ways. Deno's cache is
// left out, since Deno would make room by deleting it.
const SMALL_DISK = `
mount -t tmpfs -o size=400m none "$PWD"
cp -a home project "$PWD"
mkdir "$PWD/tmp"
rm -rf "$PWD"/home/.claude/compound/app/cache/*
mount --options-mode ignore -o remount,size=$(($(df -Pk "$PWD" | awk 'NR == 2 { print $3 }') + $0))k "$PWD"
echo ready
cat
rm -rf home project
cp -a "$PWD/home" "$PWD/project" .`;

async function works(what: string, command: string[]): Promise<boolean> {
  const { code, stderr } = await run("/usr/bin/env", command, { env: Deno.env.toObject() });
  // deno-lint-ignore no-console
  if (code !== 0) console.warn(`warning: ${what} is NOT tested here (${stderr.trim()})`);
  return code === 0;
}

export const CAN_FILL = await works("a full disk", [
  ...UNSHARE,
  "mount",
  "-t",
  "tmpfs",
  "none",
  "/tmp",
]);
export const CAN_FORBID = await works("a read-only folder", [...UNPRIVILEGED, "true"]);

/** Moves the sandbox to a disk with this much room, in a mount namespace of its own. */
export async function smallDisk(box: Sandbox, freeKilobytes: number): Promise<Fault> {
  const holder = new Deno.Command("/usr/bin/env", {
    args: [...UNSHARE, "/bin/sh", "-ec", SMALL_DISK, String(freeKilobytes)],
    cwd: box.root,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const output = holder.stdout.getReader();
  if ((await output.read()).done) throw new Error("The small disk could not be mounted");
  const user = IS_ROOT ? [] : ["--user", "--preserve-credentials"];
  return {
    prefix: ["nsenter", `--target=${holder.pid}`, "--mount", ...user, "env", "-C", box.project],
    async [Symbol.asyncDispose]() {
      await holder.stdin.close();
      const { success } = await holder.status;
      await output.cancel();
      if (!success) throw new Error("The small disk could not be copied back");
    },
  };
}

/** Takes the right to write from a folder and all that is in it. */
export async function readOnly(box: Sandbox, folder: string): Promise<Fault> {
  await box.run("chmod", ["-R", "u-w", folder]);
  return {
    prefix: UNPRIVILEGED,
    [Symbol.asyncDispose]: async () => void await box.run("chmod", ["-R", "u+w", folder]),
  };
}
