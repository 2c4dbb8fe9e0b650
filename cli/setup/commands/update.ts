import { planUpdate } from "../../../lib/setup/install/versions.ts";
import { defineCommand } from "../../base/command.ts";
import { notice, print } from "../../base/terminal.ts";
import { installHome, MOVE_FLAGS, switchVersion } from "../installer.ts";

export default defineCommand({
  summary: "Install the newest version from JSR, beside the one that you have",
  flags: { to: { value: "VERSION", help: "Install this version, newer or older" }, ...MOVE_FLAGS },
  examples: ["compound update", "compound update --to 0.2.0 --dry-run"],
  async run(flags): Promise<number | void> {
    const home = installHome(flags);
    const { move, installed, heldBack } = await planUpdate(home, flags.to);
    if (heldBack) {
      notice(`${heldBack} is a pre-release or under a day old. To have it, add --to ${heldBack}`);
    }
    return move
      ? await switchVersion(move, home, flags)
      : print(`compound ${installed} is up to date.`);
  },
});
