import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { inCheckout } from "./support/checkout.ts";
import { findCycle, importGraph, reachable } from "./support/import_graph.ts";

/**
 * The areas of `lib/`, each with its folders; "." is the area's own files. A file may import only
 * from its own folder and from those before it.
 */
const ORDER = {
  base: [".", "shell", "failures", "files"],
  store: ["schema", "settings", ".", "project"],
  host: ["."],
  learn: [
    "history",
    "themes",
    "mining",
    "triggers",
    "conditions",
    "lessons",
    "sharing",
    "sources",
    "queue",
    "scan",
    "review",
  ],
  skills: ["skill", "eval", "forge", "contribute"],
  gates: [".", "doc", "claims", "policy", "step"],
  session: ["live", "replay", "statusline"],
  setup: ["install", "plugin", "transfer", "repair", "forget", "doctor"],
  report: [".", "sample"],
  api: ["."],
};

const FOLDERS = Object.entries(ORDER)
  .flatMap(([area, folders]) => folders.map((folder) => `${area}/${folder}`));

/** The place of a file of `lib/` in the order, or -1. */
function rankOf(file: string): number {
  const [, area, folder, below] = file.split("/");
  return folder === undefined ? -1 : FOLDERS.indexOf(`${area}/${below ? folder : "."}`);
}

/** The files that match, by their paths in the checkout. A rule about no files proves nothing. */
function sources(pattern: string): string[] {
  const files = globSync(pattern, { cwd: inCheckout("") }).map((f) => f.replaceAll("\\", "/"));
  assert.notEqual(files.length, 0, `No file matches ${pattern}`);
  return files;
}

Deno.test("every file of lib/ lies in a folder that has a place in the order", () => {
  assert.deepEqual(sources("lib/**/*.ts").filter((file) => rankOf(file) < 0), []);
});

Deno.test("no import runs against the order of lib/, between areas or inside one", async () => {
  const files = sources("lib/**/*.ts");
  const graph = await importGraph(files);

  const upward = files.flatMap((file) =>
    graph.get(file)!
      .filter(({ target }) => target.startsWith("lib/") && rankOf(target) > rankOf(file))
      .map(({ target }) => `${file}: ${target}`)
  );
  assert.deepEqual(upward, []);
});

Deno.test("lib/ imports no file outside itself", async () => {
  const graph = await importGraph(sources("lib/**/*.ts"));

  // The version is read from deno.json, which is data.
  const allowed = /^(lib\/|node:|npm:|deno\.json$)/;
  const strays = [...graph].filter(([file]) => file.startsWith("lib/")).flatMap(([file, imports]) =>
    imports.filter(({ target }) => !allowed.test(target)).map(({ target }) => `${file}: ${target}`)
  );
  assert.deepEqual(strays, []);
});

Deno.test("every entry point builds on lib/, and on nothing in tests/", async () => {
  const entries = ["cli/main.ts", "install.ts", ...sources("hooks/*.ts")];
  const graph = await importGraph(entries);

  for (const entry of entries) {
    const used = reachable(graph, entry);
    assert(used.some((file) => file.startsWith("lib/")), `${entry} does not use lib/`);
    assert.deepEqual(used.filter((file) => file.startsWith("tests/")), []);
  }
});

Deno.test("lib/ has no import cycle, even among types", async () => {
  const graph = await importGraph(sources("lib/**/*.ts"));

  assert.equal(findCycle(graph)?.join(" → "), undefined);
});

Deno.test("lib/ never prints", () => {
  const printing = /\bconsole\.\w+\(|\b(Deno|process)\.(stdout|stderr)\b|@clack\/prompts/;

  const printers = sources("lib/**/*.ts")
    .filter((file) => printing.test(Deno.readTextFileSync(inCheckout(file))));
  assert.deepEqual(printers, []);
});

Deno.test("a hook loads only node:sqlite and the node:buffer within it, as others slow every call", async () => {
  const hooks = sources("hooks/*.ts");
  const graph = await importGraph(hooks);

  // A bundle keeps every `node:` import at its top, even that of a module that is loaded lazily.
  const loaded = new Set(hooks.flatMap((hook) => reachable(graph, hook, { types: false })));
  const costly = [...loaded].flatMap((file) =>
    (graph.get(file) ?? [])
      .filter(({ target, kind }) => kind === "static" && /^node:(?!sqlite$|buffer$)/.test(target))
      .map(({ target }) => `${file}: ${target}`)
  );
  assert(loaded.has("node:sqlite"));
  assert.deepEqual(costly, []);
});

Deno.test("the cycle finder tells a cycle from a shared dependency", () => {
  const graphOf = (edges: Record<string, string[]>) =>
    new Map(
      Object.entries(edges).map((
        [file, targets],
      ) => [file, targets.map((target) => ({ target, kind: "static" as const }))]),
    );

  assert.equal(findCycle(graphOf({ a: ["b", "c"], b: ["d"], c: ["d"] })), undefined);
  assert.deepEqual(findCycle(graphOf({ a: ["b"], b: ["c"], c: ["b"] })), ["b", "c", "b"]);
});
