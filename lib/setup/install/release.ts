/** A release is the bundles, skills and agents of one version. Here is where an install gets one from. */

import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "../../base/errors.ts";
import { digest } from "../../base/files/digest.ts";
import { unlessMissing } from "../../base/files/entries.ts";
import { VERSION } from "../../base/version.ts";
import { WHOLE_SESSION } from "../../host/wiring.ts";
import { BUNDLES, bundleSource } from "./bundle.ts";
import { packShipped, SHIPPED } from "./shipped.ts";

/** Lists a release's files with their digests, in the format of `sha256sum`. */
export const CHECKSUMS = "SHA256SUMS";

/** Says where a release's source came from: `registry`, or `local`. */
const ORIGIN = "ORIGIN";

const CONTENTS = [...Object.keys(BUNDLES), WHOLE_SESSION, SHIPPED];

/** Every file that a release of this version has. */
export const RELEASE_FILES: readonly string[] = [...CONTENTS, ORIGIN, CHECKSUMS];

export interface Release {
  version: string;
  /** The text of each file, by its name. The checksums come first. */
  files: Record<string, string>;
}

/** The code that is running: bundled now if it is source, else as it lies beside this bundle. */
export async function runningRelease(): Promise<Release> {
  if (Deno.build.standalone) {
    throw new UserError(
      "A compiled compound holds no Deno and no bundles, so it cannot install",
      "Run `deno run -A install.ts --compile` in a checkout",
    );
  }
  const here = new URL(import.meta.url);
  if (!here.pathname.endsWith(".ts")) {
    return {
      version: VERSION,
      files: readRelease(dirname(fileURLToPath(here)), CONTENTS),
    };
  }
  const root = new URL("../../../", here);
  const files = {
    ...await bundleSource(root),
    [SHIPPED]: await packShipped(root),
    [ORIGIN]: here.protocol === "file:" ? "local\n" : "registry\n",
  };
  return { version: VERSION, files: withChecksums(files) };
}

/** `files`, behind the list of their digests. */
export function withChecksums(files: Release["files"]): Release["files"] {
  const lines = Object.entries(files).map(([name, text]) => `${digest(text)}  ${name}\n`);
  return { [CHECKSUMS]: lines.join(""), ...files };
}

/** The running code's skills and agents, packed, if they can be had without the network. */
export async function runningShipped(): Promise<string | undefined> {
  const here = new URL(import.meta.url);
  if (here.protocol !== "file:") return undefined;
  if (here.pathname.endsWith(".ts")) return await packShipped(new URL("../../../", here));
  return readIn(dirname(fileURLToPath(here)), SHIPPED);
}

/** The files of the release in `folder`, which may be of any version. Refuses a damaged one. */
export function readRelease(folder: string, needed: readonly string[]): Record<string, string> {
  const checksums = readChecksums(folder);
  const readChecked = (name: string, isIntact: (text: string) => boolean): [string, string] => {
    const text = readIn(folder, name);
    if (text !== undefined && isIntact(text)) return [name, text];
    throw new UserError(
      `${join(folder, name)} is missing or damaged`,
      "Install that version again from its checkout or package, or with `compound update --to`",
    );
  };
  return Object.fromEntries([
    readChecked(CHECKSUMS, () => needed.every((name) => checksums.has(name))),
    ...[...checksums].map(([name, sum]) => readChecked(name, (text) => digest(text) === sum)),
  ]);
}

/** The digest of each file that the release in `folder` says it has. */
export function readChecksums(folder: string): Map<string, string> {
  const lines = (readIn(folder, CHECKSUMS) ?? "").matchAll(/^([0-9a-f]{64}) {2}(\w[\w.-]*)$/gm);
  return new Map(lines.map(([, sum, name]) => [name!, sum!]));
}

/** Whether `folder` holds this very code, whichever Deno lies beside it. */
export function holdsRelease(folder: string, { files }: Release): boolean {
  return readIn(folder, CHECKSUMS) === files[CHECKSUMS];
}

export function cameFromRegistry(folder: string): boolean {
  return readIn(folder, ORIGIN)?.trim() === "registry";
}

/** The text of a file of the release in `folder`, unchecked. */
export function readIn(folder: string, name: string): string | undefined {
  return unlessMissing(() => Deno.readTextFileSync(join(folder, name)));
}
