/** The session hook: records the project, and keeps the index current. */

import { onSessionEvent } from "../lib/live/session_events.ts";
import { serve } from "./serve.ts";

await serve("session", onSessionEvent);
