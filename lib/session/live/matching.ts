/** The part of a hook that matches lessons and delivers them. It is loaded on demand. */

export { remind } from "../../learn/lessons/deliver.ts";
export { deliverGuards, guard, settleGuard } from "../../learn/lessons/guard.ts";
export { brokenAtEnd, followCheckouts, isChecking, judgeEvent } from "./rules.ts";
