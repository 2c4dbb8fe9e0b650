import type { Event } from "../base/event.ts";
import { type HookName, WIRING } from "./wiring.ts";

const WIRES = WIRING.map((wire) => ({ ...wire, tools: new RegExp(wire.matcher ?? "") }));

/** Whether the host would run a hook for an event of a transcript. A wire's `if` is not applied. */
export function reachesHook(hook: HookName, event: Event): boolean {
  const name = hostEventOf(event);
  const tool = "kind" in event ? (event.kind === "skill" ? "Skill" : event.tool) : "";
  return WIRES.some((wire) => wire.hook === hook && wire.event === name && wire.tools.test(tool));
}

function hostEventOf(event: Event): string | undefined {
  if (event.type !== "result") return HOST_EVENTS[event.type];
  if (event.ending === "ok") return "PostToolUse";
  // The host runs no hook after a call that it refused, or an edit that missed.
  return event.ending === "refused" || event.kind === "edit" ? undefined : "PostToolUseFailure";
}

const HOST_EVENTS: Partial<Record<Event["type"], string>> = {
  prompt: "UserPromptSubmit",
  call: "PreToolUse",
  stop: "Stop",
  compaction: "PreCompact",
};
