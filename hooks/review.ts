/** The review hook, wired only while `review.enabled` is on: starts the paid review when it is due. */

import { onReviewEvent } from "../lib/session/live/review_events.ts";
import { serve } from "./serve.ts";

await serve("review", onReviewEvent);
