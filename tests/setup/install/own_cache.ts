import { join } from "node:path";
import { DENO_DIR } from "../../support/environment.ts";
import type { Registry } from "../../support/registry.ts";
import type { Sandbox } from "../../support/sandbox.ts";

/**
 * Gives a sandbox a Deno cache that a test may delete, and returns its path. The npm packages and
 * the bundler are links to the real cache, so that they are not downloaded again.
 */
export function ownCache(box: Sandbox): string {
  const cache = join(box.root, "deno-cache");
  Deno.mkdirSync(cache);
  for (const name of ["npm", "dl"]) {
    Deno.mkdirSync(join(DENO_DIR, name), { recursive: true });
    Deno.symlinkSync(join(DENO_DIR, name), join(cache, name), { type: "junction" });
  }
  return box.env.DENO_DIR = cache;
}

/** Points a sandbox at a loopback registry, whose files stay out of the real cache. */
export function useRegistry(box: Sandbox, { url }: Registry): string {
  box.env.JSR_URL = url;
  box.env.NO_PROXY = box.env.no_proxy = ["127.0.0.1", box.env.NO_PROXY ?? box.env.no_proxy ?? []]
    .flat().join(",");
  return ownCache(box);
}
