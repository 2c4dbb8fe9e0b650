/** An install whose process is killed after as many steps as its argument says. */

import { findHome } from "../../lib/home.ts";
import { carryOut } from "../../lib/install/carry_out.ts";
import { planInstall } from "../../lib/install/install.ts";
import { defaultBinDirectory } from "../../lib/install/launcher.ts";
import { runningRelease } from "../../lib/install/release.ts";

const release = await runningRelease();
const plan = planInstall({ home: findHome(), release, binDirectory: defaultBinDirectory() });
const taken = Number(Deno.args[0]);
if (taken < plan.steps.length) {
  plan.steps.splice(taken, 0, { apply: () => Deno.kill(Deno.pid, "SIGKILL") });
}
await carryOut(plan);
