import { planRollback } from "../../../lib/setup/install/versions.ts";
import { defineCommand } from "../../base/command.ts";
import { installHome, MOVE_FLAGS, switchVersion } from "../installer.ts";

export default defineCommand({
  summary: "Go back to the version that was installed before this one",
  flags: MOVE_FLAGS,
  examples: ["compound rollback", "compound rollback --dry-run"],
  run(flags): Promise<number> {
    const home = installHome(flags);
    return switchVersion(planRollback(home), home, flags);
  },
});
