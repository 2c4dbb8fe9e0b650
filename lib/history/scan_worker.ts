/** A worker thread's entry point: reads the transcripts that it is sent. */

import { type Job, readSlice } from "./slice.ts";

addEventListener("message", (event) => {
  const { jobs, budget } = (event as MessageEvent<{ jobs: Job[]; budget: number }>).data;
  // As one string, rows cross to the main thread several times faster than as objects.
  const slices = JSON.stringify(jobs.map((job) => readSlice(job, budget)));
  (self as unknown as Pick<Worker, "postMessage">).postMessage(slices);
});
