/** The session hook: records the project, keeps the index current, and runs its gates. */

import { loadSessionParts, onSessionEvent } from "../lib/session/live/session_events.ts";
import { serve } from "./serve.ts";

await serve("session", onSessionEvent, loadSessionParts);
