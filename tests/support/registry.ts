/** A loopback stand-in for the reading side of JSR. It makes none of the real one's checks. */

import { globSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../lib/base/files/digest.ts";
import { inCheckout } from "./checkout.ts";

export interface PublishOptions {
  /** Changes to the source, by each file's path in the checkout. */
  changes?: Record<string, (text: string) => string>;
  yanked?: boolean;
  /** By default long ago, since Deno holds a fresh version back. */
  createdAt?: Date;
}

export interface Registry extends AsyncDisposable {
  /** The value for JSR_URL. */
  url: string;
  /** Every path that was asked for, in order. */
  requests: string[];
  /** What is served, by path. */
  files: Map<string, string>;
  /** Publishes this checkout's source as `version`. */
  publish(version: string, options?: PublishOptions): void;
}

interface Config {
  name: string;
  exports: Record<string, string>;
  imports: Record<string, string>;
}

const CONFIG: Config = JSON.parse(Deno.readTextFileSync(inCheckout("deno.json")));

/** Starts a registry on which nothing is published yet. */
export function registry(): Registry {
  const requests: string[] = [];
  const files = new Map<string, string>();
  const versions: Record<string, { yanked: boolean; createdAt: Date }> = {};
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen(): void {} }, ({ url }) => {
    const path = decodeURIComponent(new URL(url).pathname);
    requests.push(path);
    return new Response(files.get(path), { status: files.has(path) ? 200 : 404 });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}/`,
    requests,
    files,
    publish(version, { changes = {}, yanked = false, createdAt = new Date(0) } = {}): void {
      const manifest: Record<string, { size: number; checksum: string }> = {};
      for (const [path, source] of publishedSource(version)) {
        const text = changes[path]?.(source) ?? source;
        files.set(`/${CONFIG.name}/${version}/${path}`, text);
        manifest[`/${path}`] = { size: new Blob([text]).size, checksum: `sha256-${digest(text)}` };
      }
      versions[version] = { yanked, createdAt };
      const { name, exports } = CONFIG;
      files.set(`/${name}/${version}_meta.json`, JSON.stringify({ exports, manifest }));
      files.set(`/${name}/meta.json`, JSON.stringify({ versions }));
    },
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

/** The product's files as publishing leaves them: with every mapped import spelled out. */
function publishedSource(version: string): Map<string, string> {
  const root = inCheckout("");
  const patterns = ["*.ts", "{cli,hooks,lib,statusline}/**/*.ts", "{agents,extras,skills}/**/*.md"];
  const modules = globSync(patterns, { cwd: root }).map((path) => {
    const text = Deno.readTextFileSync(join(root, path)).replace(
      /(?<=\bfrom "|\bimport\(?\s*")[^"]+(?=")/g,
      (specifier) =>
        specifier.replace(/^(?:@[^/]+\/)?[^/]+/, (name) => CONFIG.imports[name] ?? name),
    );
    return [path.replaceAll("\\", "/"), text] as const;
  });
  return new Map([...modules, ["deno.json", JSON.stringify({ ...CONFIG, version })]]);
}
