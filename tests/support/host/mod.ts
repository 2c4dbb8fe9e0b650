/** The real Claude Code, run against a scripted model. */

export { HOST, hostBinary } from "./binary.ts";
export type { Lane, ModelRequest } from "./request.ts";
export { type HostOptions, type HostResult, type HostRun, runHost } from "./run_host.ts";
export { bash, call, delegate, type Reply, say, type Script, type Turn } from "./script.ts";
export { type ModelRun, runWithModel } from "./with_model.ts";
