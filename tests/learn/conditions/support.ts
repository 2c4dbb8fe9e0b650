import { join } from "node:path";
import type { Answer } from "../../../lib/host/payload.ts";
import type { Request } from "../../../lib/learn/lessons/draft.ts";
import type { Lesson } from "../../../lib/learn/lessons/lesson.ts";
import { type Live, live, type LiveSession } from "../../support/live.ts";

/** A project with one guard, and a session in it. */
export interface Ruled extends AsyncDisposable {
  box: Live;
  rule: Lesson;
  session: LiveSession;
  /** Whether the hooks stop a command. */
  stops(command: string): Promise<boolean>;
  beforeEdit(path: string, change?: { from?: string; to?: string }): Promise<Answer | undefined>;
  /** Ends a turn, or with `again` the same turn after it was held. */
  finish(options?: { again?: boolean; tasks?: object[] }): Promise<Answer | undefined>;
}

export async function ruled(request: Partial<Request>): Promise<Ruled> {
  const box = await live();
  const rule = box.lesson("Keep to the rule", { tier: "guard", ...request });
  const session = await box.session();
  let turn = 0;
  return {
    box,
    rule,
    session,
    stops: async (command) => (await box.send(session.build.beforeBash(command)))?.deny === true,
    beforeEdit: (path, { from = "a", to = "b" } = {}) =>
      box.send(
        session.build.beforeTool("Edit", {
          file_path: join(box.project, path),
          old_string: from,
          new_string: to,
        }),
      ),
    finish: ({ again = false, tasks = [] } = {}) =>
      box.send(
        session.build.stop("Done.", {
          active: again,
          fields: { prompt_id: `turn${again ? turn : ++turn}`, background_tasks: tasks },
        }),
      ),
    [Symbol.asyncDispose]: () => box[Symbol.asyncDispose](),
  };
}

/** Each command with whether it is stopped, so that a failure shows the command. */
export async function verdicts(
  { stops }: Ruled,
  commands: readonly string[],
): Promise<Record<string, boolean>> {
  const found: Record<string, boolean> = {};
  for (const command of commands) found[command] = await stops(command);
  return found;
}
