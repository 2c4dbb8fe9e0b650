/** The repository gates' hook, wired only while the doc, step or policy gate is on. */

import { onRepositoryEvent } from "../lib/session/live/repository_events.ts";
import { serve } from "./serve.ts";

await serve("gates", onRepositoryEvent);
