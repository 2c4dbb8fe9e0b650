/** What the hooks do for lessons beyond matching: conditions, the end of a turn, and guards' outcomes. */

import type { ResultEvent } from "../../base/event.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { followHead } from "../../learn/conditions/head.ts";
import { startDirectory } from "../../learn/conditions/start_directory.ts";
import { storedSession } from "../../learn/conditions/stored_session.ts";
import type { DeliveryContext } from "../../learn/lessons/deliver.ts";
import { settleGuard } from "../../learn/lessons/guard.ts";
import type { Lesson } from "../../learn/lessons/lesson.ts";
import { findingsOf, hitsAt } from "../../learn/lessons/occasions.ts";
import { needsEvent } from "../../learn/lessons/settle_outcomes.ts";
import { isSuspended } from "../../learn/lessons/suspension.ts";
import { matchingParts } from "../../learn/triggers/command_form.ts";
import type { MatchInput } from "../../learn/triggers/match_input.ts";
import type { Store } from "../../store/store.ts";

/** The lessons that apply to an event. A guard that applies to a call that has run was overridden. */
export function judgeEvent(
  store: Store,
  context: DeliveryContext,
  near: readonly Lesson[],
  event: MatchInput,
): ReturnType<typeof hitsAt> {
  const input = isResult(event.call) ? { ...event, cwd: startOf(event.call) } : event;
  const view = storedSession(store, context.session);
  const hits = hitsAt(near, input, view);
  if (input.stopping || !input.call) return hits;
  for (const lesson of near.filter((each) => each.tier === "guard" && needsEvent(each))) {
    if (hits.some((hit) => hit.lesson === lesson)) {
      settleGuard(store, context, lesson.id, "overridden");
    } else if (findingsOf(lesson, input, view).length > 0) {
      settleGuard(store, context, lesson.id, "followed");
    }
  }
  return hits;
}

/** Follows what a command that a hook saw did to worktrees and branches. */
export function followCheckouts(store: Store, result: ResultEvent): void {
  followHead(store, { ...result, cwd: startOf(result) });
}

function isResult(call: MatchInput["call"]): call is ResultEvent {
  return call !== undefined && "ending" in call;
}

function startOf({ kind, input, cwd, agent, ending }: ResultEvent): string {
  return kind === "shell" && agent === "" && ending === "ok" ? startDirectory(input, cwd) : cwd;
}

/** The rules in force that the end of a turn breaks. */
export function brokenAtEnd(
  store: Store,
  { session }: DeliveryContext,
  near: readonly Lesson[],
  input: MatchInput,
): ReturnType<typeof hitsAt> {
  return hitsAt(near, input, storedSession(store, session))
    .filter(({ lesson }) => !isSuspended(store, lesson.id));
}

/** A turn is not judged while its check still runs in the background. A server does not delay it. */
export function isChecking({ conditions }: Lesson, running: readonly string[]): boolean {
  return (conditions?.["unless-ran"] ?? []).some((check) =>
    running.some((command) => matchingParts(check, {}, parseCommand(command)).length > 0)
  );
}
