import { findHome } from "../../../lib/base/home.ts";
import { planRollback } from "../../../lib/setup/install/versions.ts";
import { defineCommand } from "../../base/command.ts";
import { folderFrom, MOVE_FLAGS, switchVersion } from "../installer.ts";

export default defineCommand({
  summary: "Go back to the version that was installed before this one",
  flags: MOVE_FLAGS,
  examples: ["compound rollback", "compound rollback --dry-run"],
  run(flags): Promise<number> {
    const home = findHome(folderFrom(flags["claude-dir"]));
    return switchVersion(planRollback(home), home, flags);
  },
});
