/** A release is the bundles of one version. Here is where an install gets one from. */

import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "../errors.ts";
import { digest } from "../files/digest.ts";
import { unlessMissing } from "../files/entries.ts";
import { VERSION } from "../version.ts";

/** Each bundle, and the entry point that it is built from. */
export const BUNDLES = {
  "call.js": "hooks/call.ts",
  "session.js": "hooks/session.ts",
  "cli.js": "cli/main.ts",
  "scan_worker.js": "lib/history/scan_worker.ts",
} as const;

/** Lists a release's files with their digests, in the format of `sha256sum`. */
export const CHECKSUMS = "SHA256SUMS";

export interface Release {
  version: string;
  /** The text of each bundle, by its file name. */
  files: Record<string, string>;
}

/** The code that is running: bundled now if it is a checkout, else as it was installed. */
export async function runningRelease(): Promise<Release> {
  const file = fileURLToPath(import.meta.url);
  const files = file.endsWith(".ts")
    ? await bundleCheckout(join(file, "..", "..", ".."))
    : readInstalled(dirname(file));
  return { version: VERSION, files };
}

export function checksumsOf({ files }: Release): string {
  return Object.entries(files).map(([name, text]) => `${digest(text)}  ${name}\n`).join("");
}

/** The digest of each file that the release in `folder` says it has. */
export function readChecksums(folder: string): Map<string, string> {
  const text = unlessMissing(() => Deno.readTextFileSync(join(folder, CHECKSUMS))) ?? "";
  const lines = text.matchAll(/^([0-9a-f]{64}) {2}(\w[\w.-]*)$/gm);
  return new Map(lines.map(([, sum, name]) => [name!, sum!]));
}

async function bundleCheckout(checkout: string): Promise<Record<string, string>> {
  const bundles: Record<string, string> = {};
  // One at a time, because the first may have to download the bundler.
  for (const [name, entry] of Object.entries(BUNDLES)) {
    const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["bundle", "--quiet", "--minify", "--config", "deno.json", entry],
      cwd: checkout,
      env: { NO_COLOR: "1", NODE_OPTIONS: "" },
    }).output();
    if (!success) {
      throw new UserError(
        `Could not bundle ${entry}: ${new TextDecoder().decode(stderr).trim()}`,
        "The first install downloads a bundler from npm. Check the network and the checkout",
      );
    }
    bundles[name] = new TextDecoder().decode(stdout);
  }
  return bundles;
}

function readInstalled(folder: string): Record<string, string> {
  const checksums = readChecksums(folder);
  return Object.fromEntries(
    Object.keys(BUNDLES).map((name) => {
      const text = unlessMissing(() => Deno.readTextFileSync(join(folder, name)));
      if (text !== undefined && digest(text) === checksums.get(name)) return [name, text];
      throw new UserError(
        `${join(folder, name)} is missing or damaged`,
        "Install again from a checkout, with `deno run -A install.ts`",
      );
    }),
  );
}
