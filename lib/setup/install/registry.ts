/** Asking JSR which versions of compound there are, and for the files that are not modules. */

import { compareVersions, validateStrict } from "compare-versions";
import { z } from "zod";
import config from "../../../deno.json" with { type: "json" };
import { messageOf, UserError } from "../../base/errors.ts";
import { digest } from "../../base/files/digest.ts";

export const PACKAGE: string = config.name;

const TIMEOUT_MS = 30_000;

/** Deno holds a version back for this long, so that a bad one can be withdrawn first. */
const MINIMUM_AGE_MS = 24 * 60 * 60 * 1000;

const listing = z.object({
  versions: z.record(
    z.string(),
    z.object({ yanked: z.boolean().optional(), createdAt: z.string().optional() }),
  ),
});

const contents = z.object({ manifest: z.record(z.string(), z.object({ checksum: z.string() })) });

export interface Published {
  version: string;
  /** Neither a pre-release nor less than a day old, so that it may be chosen unasked. */
  isSettled: boolean;
}

/** The versions that have not been withdrawn, oldest first. */
export async function publishedVersions(): Promise<Published[]> {
  return Object.entries((await fetchListing()).versions)
    .filter(([version, { yanked }]) => validateStrict(version) && !yanked)
    .sort(([one], [other]) => compareVersions(one, other))
    .map(([version, { createdAt }]) => {
      const isFresh = createdAt !== undefined &&
        Date.now() - Date.parse(createdAt) < MINIMUM_AGE_MS;
      return { version, isSettled: !isFresh && !version.includes("-") };
    });
}

/** The path and text of each wanted file of the version at `root`, checked as Deno checks modules. */
export async function publishedFiles(
  root: URL,
  isWanted: (path: string) => boolean,
): Promise<[string, string][]> {
  try {
    const index = await download(root.href.replace(/\/$/, "_meta.json"));
    const files = Object.entries(contents.parse(JSON.parse(index)).manifest)
      .map(([path, { checksum }]) => ({ path: path.slice(1), checksum }))
      .filter(({ path }) => isWanted(path));
    return await Promise.all(files.map(async ({ path, checksum }): Promise<[string, string]> => {
      const text = await download(new URL(path, root).href);
      if (checksum !== `sha256-${digest(text)}`) throw new Error(`${path} fails its checksum`);
      return [path, text];
    }));
  } catch (error) {
    throw new UserError(
      `Could not get the files of ${root}: ${messageOf(error)}`,
      "Nothing was changed. Check the network, and try again",
      1,
    );
  }
}

async function download(url: string): Promise<string> {
  const { status, text } = await get(url);
  if (status !== 200) throw new Error(`status ${status} for ${url}`);
  return text;
}

async function fetchListing(): Promise<z.infer<typeof listing>> {
  // Deno reads the same variable, so both ask the same registry.
  const registry = (Deno.env.get("JSR_URL") || "https://jsr.io").replace(/\/+$/, "");
  const listingError = (reason: string): UserError =>
    new UserError(
      `Could not get the versions of ${PACKAGE} from ${registry}: ${reason}`,
      "Nothing was changed. Check the network, and try again",
      1,
    );
  const { status, text } = await get(`${registry}/${PACKAGE}/meta.json`).catch((error) => {
    throw listingError(messageOf(error));
  });
  if (status === 404) {
    throw new UserError(
      `${PACKAGE} is not published on ${registry}`,
      "To upgrade, run `git pull` and then `deno run -A install.ts` in a checkout",
    );
  }
  if (status !== 200) throw listingError(`status ${status}`);
  try {
    return listing.parse(JSON.parse(text));
  } catch {
    throw listingError("the answer is not a list of versions");
  }
}

async function get(url: string): Promise<{ status: number; text: string }> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { signal, headers: { accept: "application/json" } });
  return { status: response.status, text: await response.text() };
}
