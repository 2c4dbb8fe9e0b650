import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Finished, RunOptions } from "../process.ts";
import type { Sandbox } from "../sandbox.ts";
import { scriptedModel } from "./model.ts";
import { namespacePrefix } from "./namespace.ts";
import type { Lane, ModelRequest } from "./request.ts";
import type { Script } from "./script.ts";

/** A program's run against the scripted model. */
export interface ModelRun extends Finished {
  /** Whether it had a network namespace to itself. */
  isolated: boolean;
  /** Everything that reached the model, in order. */
  requests: ModelRequest[];
  /** One request of a lane, counted from 0, or from the end if negative. Throws if missing. */
  request(index: number, lane?: Lane): ModelRequest;
}

const RELAY = fileURLToPath(import.meta.resolve("./relay.ts"));
const GIVE_UP_MS = 120_000;

const HOST_ENVIRONMENT = {
  SHELL: "/bin/bash",
  LANG: "C.UTF-8",
  ANTHROPIC_API_KEY: "not-a-real-key",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_MAX_RETRIES: "0",
  DISABLE_AUTOUPDATER: "1",
  // A session here is over before optimised code would repay its compilation.
  BUN_JSC_useDFGJIT: "0",
  NO_PROXY: "127.0.0.1",
  no_proxy: "127.0.0.1",
};

/** Runs the host, or any program that starts it, with the script as its only model. */
export async function runWithModel(
  box: Sandbox,
  script: Script | Script["main"],
  command: readonly string[],
  options: RunOptions = {},
): Promise<ModelRun> {
  const socket = join(box.root, `${crypto.randomUUID().slice(0, 8)}.sock`);
  await using model = scriptedModel(Array.isArray(script) ? { main: script } : script, socket);
  const prefix = await namespacePrefix();
  const relay = [Deno.execPath(), "run", "--no-config", "-A", RELAY, socket];
  const deadline = AbortSignal.timeout(GIVE_UP_MS);

  const finished = await box.run("/usr/bin/env", [...prefix, ...relay, ...command], {
    ...options,
    env: { ...HOST_ENVIRONMENT, ...options.env },
    signal: options.signal ? AbortSignal.any([options.signal, deadline]) : deadline,
  });
  if (model.errors.length > 0) throw model.errors[0];
  if (deadline.aborted) throw new Error(`${command[0]} did not finish\n${finished.stderr}`);

  return {
    ...finished,
    isolated: prefix.length > 0,
    requests: model.requests,
    request(index, lane = "main") {
      const inLane = model.requests.filter((request) => request.lane === lane);
      const request = inLane.at(index);
      if (!request) throw new Error(`No request ${index} among ${inLane.length} in lane "${lane}"`);
      return request;
    },
  };
}
