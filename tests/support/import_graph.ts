import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { inCheckout } from "./checkout.ts";
import { outputOf, run } from "./process.ts";

export interface Import {
  /** A path in the checkout, or a specifier such as `node:sqlite`. */
  target: string;
  kind: "static" | "dynamic" | "type";
}

/** The imports of each module. */
export type ImportGraph = Map<string, Import[]>;

/** The part of `deno info --json` that is used here. */
interface Info {
  modules: {
    specifier: string;
    error?: string;
    dependencies?: {
      specifier: string;
      isDynamic?: boolean;
      code?: { specifier?: string };
      type?: { specifier?: string };
    }[];
  }[];
}

const ROOT = pathToFileURL(inCheckout("")).href;

/** Deno's own view of some files of the checkout, and of all that they import. */
export async function importGraph(files: readonly string[]): Promise<ImportGraph> {
  // `deno info` takes one module, so it gets one that imports them all.
  const source = files.map((file) => `import ${JSON.stringify(ROOT + file)};`).join("");
  const entry = `data:text/javascript,${encodeURIComponent(source)}`;
  const args = ["info", "--json", "--config", inCheckout("deno.json"), entry];
  const { modules }: Info = JSON.parse(
    outputOf(await run(Deno.execPath(), args, { env: Deno.env.toObject() }), "deno info"),
  );
  assert.deepEqual(modules.flatMap(({ error }) => error ?? []), []);

  return new Map(modules.map(({ specifier, dependencies = [] }) => [
    specifier.replace(ROOT, ""),
    dependencies.map(({ specifier, isDynamic, code, type }) => ({
      target: (code?.specifier ?? type?.specifier ?? specifier).replace(ROOT, ""),
      kind: !code ? "type" : isDynamic ? "dynamic" : "static",
    })),
  ]));
}

/** A module and all that it leads to. With `types: false`, imports of types lead nowhere. */
export function reachable(graph: ImportGraph, entry: string, { types = true } = {}): string[] {
  const found = new Set([entry]);
  for (const file of found) {
    for (const { target, kind } of graph.get(file) ?? []) {
      if (types || kind !== "type") found.add(target);
    }
  }
  return [...found];
}

/** Some chain of imports that ends where it began, if there is one. */
export function findCycle(graph: ImportGraph): string[] | undefined {
  const cleared = new Set<string>();

  function search(files: Iterable<string>, trail: string[]): string[] | undefined {
    for (const file of files) {
      if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file];
      if (cleared.has(file)) continue;
      const cycle = search((graph.get(file) ?? []).map(({ target }) => target), [...trail, file]);
      if (cycle) return cycle;
      cleared.add(file);
    }
    return undefined;
  }
  return search(graph.keys(), []);
}
