/** The list of a package's files, against which it is verified. */

import { z } from "zod";
import { UserError } from "../errors.ts";
import { decoded } from "../files/decoded.ts";
import { sha256 } from "../files/digest.ts";
import { unlessMissing } from "../files/entries.ts";
import { explained } from "../files/explained.ts";
import { parseObject } from "../json.ts";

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
  const bytes = explained(path, "read", () => unlessMissing(() => Deno.readFileSync(path)));
  const manifest = bytes && manifestShape.safeParse(parseObject(decoded(bytes) ?? "")).data;
  if (manifest) return { manifest, digest: sha256(bytes) };
  throw new UserError(
    bytes ? `${path} is not the manifest of a package` : `Nothing is at ${path}`,
    "Give the file that `compound skill package` wrote",
  );
}
