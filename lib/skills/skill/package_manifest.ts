/** The list of a package's files, against which it is verified. */

import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { requireText } from "../../base/files/decode.ts";
import { sha256 } from "../../base/files/digest.ts";
import { unlessMissing } from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { parseObject } from "../../base/json.ts";

const manifestShape = z.object({
  version: z.literal(1),
  skill: z.string(),
  host: z.string(),
  files: z.array(z.object({ path: z.string(), sha256: z.string(), executable: z.boolean() })).min(
    1,
  ),
});

export type PackageManifest = z.output<typeof manifestShape>;

/** A manifest, and the digest of the file that it was read from. */
export function readPackageManifest(path: string): { manifest: PackageManifest; digest: string } {
  const bytes = withFileErrors(path, "read", () => unlessMissing(() => Deno.readFileSync(path)));
  const manifest = bytes && manifestShape.safeParse(parseObject(requireText(bytes, path))).data;
  if (manifest) return { manifest, digest: sha256(bytes) };
  throw new UserError(
    bytes ? `${path} is not the manifest of a package` : `Nothing is at ${path}`,
    "Give the file that `compound skill package` wrote",
  );
}
