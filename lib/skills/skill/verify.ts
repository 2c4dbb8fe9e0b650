/** Whether a folder is, byte for byte, the package that a manifest lists. */

import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { writeJson } from "../../base/files/atomic_write.ts";
import { requireText } from "../../base/files/decode.ts";
import { sha256 } from "../../base/files/digest.ts";
import { unlessMissing } from "../../base/files/entries.ts";
import { readIfThere, withFileErrors } from "../../base/files/file_errors.ts";
import { entriesIn, type Entry } from "../../base/files/listing.ts";
import { parseObject } from "../../base/json.ts";
import { manifestShape, type PackageManifest, requireOutside } from "./package.ts";
import { requireFolder } from "./tree.ts";

/** A receipt is no signature, no install, and no proof that a host loads the package. */
const CLAIM_CAP = "byte_binding_only";

export interface FileDifference {
  path: string;
  fault: "changed" | "missing" | "extra" | "writable";
}

export interface Receipt {
  version: 1;
  ok: boolean;
  claim_cap: typeof CLAIM_CAP;
  skill: string;
  host: string;
  manifest_digest: string;
  verified_at: string;
  files: number;
  differences: FileDifference[];
}

/** Writes the receipt even if it is a bad one, so that no earlier good one is left in its place. */
export function verifyPackage(folder: string, manifestPath: string, receiptPath: string): Receipt {
  requireFolder(folder);
  const { manifest, digest } = readManifest(manifestPath);
  requireOutside(folder, receiptPath);
  requireReplaceable(receiptPath);
  const differences = withFileErrors(folder, "read", () => differencesIn(folder, manifest));
  const receipt: Receipt = {
    version: 1,
    ok: differences.length === 0,
    claim_cap: CLAIM_CAP,
    skill: manifest.skill,
    host: manifest.host,
    manifest_digest: digest,
    verified_at: new Date().toISOString(),
    files: manifest.files.length,
    differences,
  };
  writeJson(receiptPath, receipt);
  return receipt;
}

/** A manifest, and the digest of the file that it was read from. */
function readManifest(path: string): { manifest: PackageManifest; digest: string } {
  const bytes = readIfThere(path);
  const manifest = bytes && manifestShape.safeParse(parseObject(requireText(bytes, path))).data;
  if (manifest) return { manifest, digest: sha256(bytes) };
  throw new UserError(
    bytes ? `${path} is not the manifest of a package` : `Nothing is at ${path}`,
    "Give the file that `compound skill package` wrote",
  );
}

function requireReplaceable(path: string): void {
  const text = withFileErrors(path, "read", () => unlessMissing(() => Deno.readTextFileSync(path)));
  if (!text || parseObject(text)?.claim_cap === CLAIM_CAP) return;
  throw new UserError(`${path} exists, and is not a receipt`, "Give --output another path");
}

/** Only what is found in the folder is opened, never a path that the manifest names. */
function differencesIn(folder: string, { files }: PackageManifest): FileDifference[] {
  const entries = entriesIn(folder);
  const faultOf = ({ path, kind, sha256 }: Entry): FileDifference["fault"] | undefined => {
    const listed = files.find((file) => file.path === path);
    if (!listed) {
      const holdsListed = files.some((file) => file.path.startsWith(`${path}/`));
      return kind === "directory" && holdsListed ? undefined : "extra";
    }
    if (sha256 !== listed.sha256) return "changed";
    const mode = Deno.lstatSync(join(folder, path)).mode ?? 0;
    if (((mode & 0o100) !== 0) !== listed.executable) return "changed";
    return mode & 0o222 ? "writable" : undefined;
  };
  const found = new Set(entries.map(({ path }) => path));
  return [
    ...entries.flatMap((entry): FileDifference | [] => {
      const fault = faultOf(entry);
      return fault ? { path: entry.path, fault } : [];
    }),
    ...files.flatMap(({ path }): FileDifference | [] =>
      found.has(path) ? [] : { path, fault: "missing" }
    ),
  ];
}
