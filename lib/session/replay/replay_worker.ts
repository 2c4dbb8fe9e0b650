/** The entry point of a replay's worker thread. */

import { type Task, workOn } from "./threads.ts";

addEventListener("message", (event) => workOn((event as MessageEvent<Task>).data));
