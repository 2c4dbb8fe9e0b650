import type { Driver } from "../base/event.ts";
import type { Settings } from "./settings/settings.ts";

/** What a hook knows besides its event and the store. */
export interface HookContext {
  /** The settings in force for a project. They are read only when they are needed. */
  settingsOf(project: string | undefined): Settings;
  /** What the agent types to run compound. */
  command: string;
  /** A person is watching the session. */
  attended: boolean;
  driver?: Driver;
  /** Called with a fault in secondary work, so that the hook can still give its answer. */
  onError(error: unknown): void;
}
