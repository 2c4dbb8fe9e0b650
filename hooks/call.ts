/** The call hook: guards before a call; reminders and the record after it. */

import { loadCallParts, onCallEvent } from "../lib/session/live/call_events.ts";
import { serve } from "./serve.ts";

await serve("call", onCallEvent, loadCallParts);
