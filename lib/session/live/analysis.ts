/**
 * The part of the call hook that needs the shell parser. Most events need none of it, so it is
 * bundled apart and loaded on demand: that saves a tenth of the hook's time.
 */

export { indexCall } from "../../learn/history/index_call.ts";
export { remind } from "../../learn/lessons/deliver.ts";
export { guard } from "../../learn/lessons/guard.ts";
export { followUp } from "./follow_up.ts";
export { followCheckouts, judgeEvent } from "./rules.ts";
