import { UserError } from "../../base/errors.ts";
import { conditionsOf } from "../conditions/table.ts";
import type { Moment } from "../triggers/trigger.ts";
import { hasTrigger, momentsOf, type Rule, type Tier } from "./lesson.ts";

const MOMENT_NAMES: Record<Moment, string> = {
  call: "a command",
  mcp: "a skill or an MCP tool",
  edit: "an edit",
  finish: "the end of a turn",
  failure: "an error",
  prompt: "a prompt",
};

/** Refuses conditions and modes that make no sense with their triggers or their tier. */
export function checkRule({ triggers, conditions, mode }: Rule, tier: Tier): void {
  for (const [{ needs }, , name] of conditionsOf(conditions)) {
    const example = `Write it as ${needs?.example ?? `--command "git commit" --${name} …`}`;
    if (!hasTrigger(triggers)) {
      throw new UserError(`--${name} is a condition, and needs a trigger`, example);
    }
    if (tier === "note") {
      throw new UserError(
        `A note is always loaded, so it cannot have --${name}`,
        "Use --tier guard or --tier reminder",
      );
    }
    const unfit = needs && momentsOf(triggers).find((moment) => !needs.moments.includes(moment));
    if (unfit) {
      throw new UserError(
        `--${name} makes no sense with a trigger on ${MOMENT_NAMES[unfit]}`,
        example,
      );
    }
  }
  if (mode && tier !== "guard") {
    throw new UserError(`Only a guard has a mode, not a ${tier}`, "Use --tier guard");
  }
  if (triggers.at && tier === "reminder") {
    throw new UserError("Only a guard can act at the end of a turn", "Use --tier guard");
  }
  if (triggers.at && mode === "ask") {
    throw new UserError(
      "Claude Code cannot ask the person at the end of a turn",
      'Leave out --mode, or ask before a call, as in --command "git commit" --mode ask',
    );
  }
}
