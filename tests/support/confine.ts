import type { Sandbox } from "./sandbox.ts";

/** Whether bubblewrap and socat are there, and the system lets bubblewrap make its namespaces. */
export async function canConfine(box: Sandbox): Promise<boolean> {
  const trial =
    "command -v socat && bwrap --ro-bind / / --unshare-net --unshare-pid --proc /proc true";
  return (await box.run("/bin/sh", ["-c", trial])).code === 0;
}
