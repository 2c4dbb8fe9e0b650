/** What a version offers to scripts, as lines that can be looked for in a later version's. */

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { COMMANDS } from "../../cli/commands.ts";
import { outputOf, run } from "../support/process.ts";

interface DocSymbol {
  name: string;
  declarations: { kind: string; def: { properties?: { name: string }[] } }[];
}

/** Each entry point of the package, what it exports, and the fields of the exported types. */
export async function listExports(checkout: string): Promise<string[]> {
  const { exports } = JSON.parse(Deno.readTextFileSync(join(checkout, "deno.json")));
  const lines: string[] = [];
  for (const [entry, file] of Object.entries<string>(exports)) {
    const options = { cwd: checkout, env: Deno.env.toObject() };
    const printed = outputOf(await run(Deno.execPath(), ["doc", "--json", file], options), file);
    const modules = Object.values<{ symbols?: DocSymbol[] }>(JSON.parse(printed).nodes);
    lines.push(entry);
    for (const { name, declarations } of modules.flatMap(({ symbols = [] }) => symbols)) {
      for (const { kind, def: { properties = [] } } of declarations) {
        lines.push(`${entry} ${kind} ${name}`);
        lines.push(...properties.map((field) => `${entry} ${kind} ${name}.${field.name}`));
      }
    }
  }
  return lines;
}

/** Each command, with its flags and their choices. A flag that takes a value ends in `=`. */
export async function listCommands(checkout: string): Promise<string[]> {
  const table: typeof COMMANDS =
    (await import(pathToFileURL(join(checkout, "cli/commands.ts")).href)).COMMANDS;
  const lines: string[] = [];
  for (const [name, load] of Object.entries(table)) {
    lines.push(name);
    for (const [flag, { value, choices }] of Object.entries((await load()).default.flags)) {
      const endings = choices?.map((choice) => `=${choice}`) ?? [value ? "=" : ""];
      lines.push(...endings.map((ending) => `${name} --${flag}${ending}`));
    }
  }
  return lines;
}

/** The path of each field in a JSON value, and a second time with its type unless it is null. */
export function listFields(value: unknown, path = ""): string[] {
  if (value === null) return [path];
  if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => listFields(item, `${path}[]`))
    : Object.entries(value).flatMap(([key, field]) => listFields(field, `${path}.${key}`));
  return [path, ...inner];
}
