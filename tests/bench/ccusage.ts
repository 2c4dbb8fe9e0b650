import { join } from "node:path";
import { type Pin, pinnedPackage } from "../support/pinned_package.ts";

/** The peer for scans: a native program that reads the same history and only counts tokens. */
export const CCUSAGE: Pin = {
  name: "@ccusage/ccusage",
  version: "20.0.24",
  integrity: {
    "linux-x64":
      "sha512-ydXM6AEUTO/T5dZK04GFGy6ePYBOjv3euQmJt0mDNg+/8SJDLWpg5GCtF9pnBrRR2GVA6b4PGouHe+ObLokBIw==",
  },
};

/** Copies the binary into a folder, since it ships without the execute bit, and returns its path. */
export async function installCcusage(folder: string): Promise<string> {
  const path = join(folder, "ccusage");
  await Deno.copyFile(join(await pinnedPackage(CCUSAGE), "bin", "ccusage"), path);
  await Deno.chmod(path, 0o755);
  return path;
}
