/** What can be typed where, worked out from the commands' definitions. */

import { SETTING_NAMES } from "../../lib/store/settings/settings.ts";
import type { Command, Flag } from "../base/command.ts";

/** What a shell can offer for a value: these words, which may be none, or paths. */
export type Offer = readonly string[] | "files" | "folders";

/** A word that can come next. */
export interface Word {
  word: string;
  help: string;
}

/** A flag, with its dashes. A switch has no `offer`. */
export interface Option extends Word {
  offer?: Offer;
}

/** A place on the command line: after `compound`, a group or a command. */
export interface Stop {
  /** The words that lead here, from `compound` on. */
  path: string;
  commands: Word[];
  options: Option[];
  /** For the first argument. */
  offer: Offer;
}

const HELP = { word: "--help", help: "Show the help" };
const VERSION = { word: "--version", help: "Show the version" };

export function stopsOf(commands: ReadonlyMap<string, Command>): Stop[] {
  const names = [...commands.keys()];
  const all = [...new Set(["", ...names.flatMap((name) => [name.split(" ")[0]!, name])])];
  const below = (parent: string): string[] =>
    all.filter((name) => name !== "" && name.split(" ").slice(0, -1).join(" ") === parent);
  return all.map((name) => {
    const { flags = {}, args = [] } = commands.get(name) ?? {};
    return {
      path: `compound ${name}`.trim(),
      commands: below(name).map((child) => ({
        word: lastWord(child),
        help: commands.get(child)?.summary ?? below(child).map(lastWord).join(", "),
      })),
      options: [...Object.entries(flags).map(optionOf), HELP, ...name === "" ? [VERSION] : []],
      offer: name.startsWith("config ") && args[0] === "NAME" ? SETTING_NAMES : offerFor(args[0]),
    };
  });
}

function optionOf([name, { help, value, choices }]: [string, Flag]): Option {
  return { word: `--${name}`, help, offer: choices ?? (value ? offerFor(value) : undefined) };
}

/** What goes with a value that the help calls `DIR`, `[FILE]` or `on|off`. */
function offerFor(placeholder = ""): Offer {
  const bare = placeholder.replace(/[[\].]/g, "");
  if (bare.includes("|")) return bare.split("|");
  return bare === "DIR" ? "folders" : bare === "FILE" || bare === "PATH" ? "files" : [];
}

function lastWord(name: string): string {
  return name.slice(name.lastIndexOf(" ") + 1);
}
