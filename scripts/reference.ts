/** Rewrites the tables of commands and settings in docs/commands.md from their definitions. */

import { COMMANDS } from "../cli/commands.ts";
import { SETTING_NAMES, SETTINGS } from "../lib/store/settings/settings.ts";
import { spellSetting } from "../lib/store/settings/settings_file.ts";

const PAGE = new URL("../docs/commands.md", import.meta.url);

function code(text: string): string {
  return `\`${text}\``;
}

/** `page` with new rows in the table whose first column has this heading. */
function withRows(page: string, heading: string, rows: readonly string[][]): string {
  const lines = rows.map((cells) =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`
  );
  const table = new RegExp(`^(\\| ${heading} .*\\n.*\\n)(?:\\|.*\\n)*`, "m");
  return page.replace(table, (_, head) => head + lines.join(""));
}

const commands = await Promise.all(
  Object.entries(COMMANDS).map(async ([name, load]) => {
    const { args = [], summary, flags } = (await load()).default;
    const spelled = Object.keys(flags).map((flag) => code(`--${flag}`));
    return [code([name, ...args].join(" ")), summary, spelled.join(" ")];
  }),
);
const settings = SETTING_NAMES.map((name) => {
  return [code(name), spellSetting(SETTINGS[name].default), SETTINGS[name].help];
});
const page = Deno.readTextFileSync(PAGE);
Deno.writeTextFileSync(PAGE, withRows(withRows(page, "Command", commands), "Setting", settings));
