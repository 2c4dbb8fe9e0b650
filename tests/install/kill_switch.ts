/**
 * Preloaded into an installer, this kills it just before its KILL_AT-th commitment to the disk.
 * Every file is written under another name and then renamed, so these are all the states there are.
 */

import { basename } from "node:path";
import { isChunk } from "../../lib/install/chunks.ts";

/** To be killed before one chunk is like being killed before any other, so only some count. */
const CHUNKS_A_POINT = 60;

/** Likewise one skill and one agent stand for all. */
const OTHERS = /claim-provenance|skill-forge|forge-reviewer|references.(?!forging)/;

let remaining = Number(Deno.env.get("KILL_AT"));
let chunks = 0;

function fatal<Args extends unknown[]>(commit: (...args: Args) => void): (...args: Args) => void {
  return (...args) => {
    const counts = isChunk(basename(String(args[1])))
      ? chunks++ % CHUNKS_A_POINT === 0
      : !OTHERS.test(args.join());
    if (counts && --remaining === 0) Deno.kill(Deno.pid, "SIGKILL");
    commit(...args);
  };
}

Object.assign(Deno, { renameSync: fatal(Deno.renameSync), mkdirSync: fatal(Deno.mkdirSync) });
