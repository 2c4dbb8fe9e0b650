import { join } from "node:path";
import { findHome } from "../../lib/base/home.ts";
import { type Answer, eventFromPayload } from "../../lib/host/payload.ts";
import { draftLesson, type Request } from "../../lib/learn/lessons/draft.ts";
import { addLesson } from "../../lib/learn/lessons/keep.ts";
import type { Lesson } from "../../lib/learn/lessons/lesson.ts";
import { type Candidate, listCandidates } from "../../lib/learn/queue/candidates.ts";
import { mine } from "../../lib/learn/queue/mine.ts";
import { scan } from "../../lib/learn/scan/scan.ts";
import { onCallEvent } from "../../lib/session/live/call_events.ts";
import { onSessionEvent } from "../../lib/session/live/session_events.ts";
import type { HookContext } from "../../lib/store/hook_context.ts";
import { openStore } from "../../lib/store/open.ts";
import { findCheckout } from "../../lib/store/project/records.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { readSettings, type SettingName, settingsPath } from "../../lib/store/settings/settings.ts";
import { type Payload, type PayloadOptions, type Payloads, payloads } from "./payloads.ts";
import { type Sandbox, sandbox } from "./sandbox.ts";

/** A session whose events go straight to the hooks' code. Each method gives what the model is told. */
export interface LiveSession {
  id: string;
  build: Payloads;
  before(command: string): Promise<string | undefined>;
  ok(command: string, output?: string): Promise<string | undefined>;
  fails(command: string, error: string): Promise<string | undefined>;
  edit(path: string): Promise<string | undefined>;
  prompt(text: string): Promise<string | undefined>;
}

/** A sandbox with an open store, for stories that need the hooks' code and not their processes. */
export interface Live extends Sandbox, Pick<Workspace, "store"> {
  workspace: Workspace;
  projects: string;
  send(payload: Payload, context?: Partial<HookContext>): Promise<Answer | undefined>;
  /** Sends a payload past the session hook, as the host does with most calls. */
  sendToCallHook(payload: Payload): Promise<Answer | undefined>;
  /** Starts a session, or with `agent` and `session` joins one as a subagent. */
  session(options?: PayloadOptions): Promise<LiveSession>;
  lesson(text: string, request?: Partial<Request>): Lesson;
  configure(settings: Partial<Record<SettingName, unknown>>): void;
  /** Scans and mines the host's transcripts, and gives every candidate. */
  learn(): Promise<Candidate[]>;
}

export async function live(): Promise<Live> {
  const box = await sandbox();
  const store = openStore(box.state);
  const workspace = { home: findHome(box.host), store, here: findCheckout(store, box.project) };
  const projects = join(box.host, "projects");
  let time = 0;

  async function send(
    payload: Payload,
    overrides?: Partial<HookContext>,
    first: typeof onSessionEvent | null = onSessionEvent,
  ): Promise<Answer | undefined> {
    // Events come faster than the clock ticks, and no real call takes no time at all.
    time = Math.max(time + 1, Date.now());
    const event = eventFromPayload({ ...payload, duration_ms: 0 }, time);
    const context: HookContext = {
      settingsOf: (project) => readSettings(box.state, project),
      command: "compound",
      attended: false,
      onError(error) {
        throw error;
      },
      ...overrides,
    };
    return event &&
      (await first?.(store, event, context) ?? await onCallEvent(store, event, context));
  }

  return {
    ...box,
    store,
    workspace,
    projects,
    send,
    sendToCallHook: (payload) => send(payload, {}, null),
    async session(options) {
      const build = payloads(box, options);
      if (!options?.agent) await send(build.sessionStart());
      const told = async (payload: Payload): Promise<string | undefined> =>
        (await send(payload))?.text;
      return {
        id: build.session,
        build,
        before: (command) => told(build.beforeBash(command)),
        ok: (command, output) => told(build.afterBash(command, { output })),
        fails: (command, error) => told(build.failedBash(command, error)),
        edit: (path) => told(build.afterEdit(path)),
        prompt: (text) => told(build.prompt(text)),
      };
    },
    lesson: (text, request) =>
      addLesson(workspace, draftLesson({ text, project: box.project, triggers: {}, ...request }))
        .lesson,
    configure: (settings) =>
      Deno.writeTextFileSync(settingsPath(box.state), JSON.stringify(settings)),
    async learn() {
      await scan(store, [projects], { depth: "evidence" });
      mine(store);
      return listCandidates({ index: store, own: store });
    },
    async [Symbol.asyncDispose]() {
      store[Symbol.dispose]();
      await box[Symbol.asyncDispose]();
    },
  };
}
