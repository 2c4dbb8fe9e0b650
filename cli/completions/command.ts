import { UserError } from "../../lib/base/errors.ts";
import { type Command, defineCommand } from "../base/command.ts";
import { print } from "../base/terminal.ts";
import { COMMANDS } from "../commands.ts";
import { bashScript } from "./bash.ts";
import { fishScript } from "./fish.ts";
import { stopsOf } from "./tree.ts";
import { zshScript } from "./zsh.ts";

const SCRIPTS = new Map([["bash", bashScript], ["zsh", zshScript], ["fish", fishScript]]);
const SHELLS = [...SCRIPTS.keys()];

export default defineCommand({
  summary: "Print the script that completes commands and flags in a shell",
  args: [SHELLS.join("|")],
  flags: {},
  examples: [
    'eval "$(compound completions bash)"',
    'eval "$(compound completions zsh)"',
    "compound completions fish | source",
  ],
  async run(_flags, shell): Promise<void> {
    const script = SCRIPTS.get(shell);
    if (!script) {
      throw new UserError(`There is no script for "${shell}"`, `Use one of: ${SHELLS.join(", ")}`);
    }
    const commands = new Map<string, Command>();
    for (const [name, load] of Object.entries(COMMANDS)) commands.set(name, (await load()).default);
    print(script(stopsOf(commands)));
  },
});
