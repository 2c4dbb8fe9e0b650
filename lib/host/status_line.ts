/** What the host, and the command that we wired, hand to the status line at each paint. */

import type { Origin } from "../base/event.ts";
import { asText, type JsonObject } from "../base/json.ts";
import { toForwardSlashes } from "../base/paths.ts";
import { shortId } from "../base/short_id.ts";

/** One request to paint. */
export interface Paint extends Origin {
  /** The cells that a row may take before the host cuts it. */
  room: number;
  /** Changes when the host would have run a status line that has no refresh interval. */
  moment: string;
}

/** The status line that the person had before ours, and how the host would have run it. */
export interface OwnLine {
  shell: string;
  command: string;
  /** Where the host started the wired command. */
  directory: string;
  /** Each of `CHANGED_VARIABLES` that the host had set, as NAME=value. */
  variables: string[];
  /** Its own refresh interval in seconds, or 0. */
  interval: number;
  /** The interval at which the host paints now, or 0. */
  refresh: number;
}

/** What the script sets on its way to Deno. The person's line gets the earlier values. */
export const CHANGED_VARIABLES = [
  "OLDPWD",
  "DENO_DIR",
  "DENO_NO_UPDATE_CHECK",
  "NODE_OPTIONS",
];

/** Set for the person's line, so that a copy of our command inside it stands aside. */
export const NESTED = "COMPOUND_IN_STATUSLINE";

const MARGIN = 4;
const USUAL_COLUMNS = 80;

/** Reads the host's input. `columns` is the variable `COLUMNS`. */
export function paintFrom(payload: JsonObject, columns: string | undefined, now: number): Paint {
  const width = /^[1-9]\d{0,3}$/.test(columns ?? "") ? Number(columns) : USUAL_COLUMNS;
  return {
    session: asText(payload.session_id) ?? "",
    agent: "",
    cwd: toForwardSlashes(asText(payload.cwd) ?? ""),
    at: now,
    room: Math.max(width - MARGIN, 0),
    // These two move with the clock and with subagents, for which the host runs no status line.
    moment: shortId(JSON.stringify([width, { ...payload, cost: 0, rate_limits: 0 }])),
  };
}

/** Reads the arguments that `statusLineScript` passes. With none, there is no line to wrap. */
export function ownLineFrom(args: readonly string[]): OwnLine | undefined {
  const [shell, directory = "", refresh, command, interval, ...variables] = args;
  if (!shell || !command) return undefined;
  const seconds = (text?: string): number => Number(text) > 0 ? Number(text) : 0;
  return {
    shell,
    command,
    directory,
    variables,
    interval: seconds(interval),
    refresh: seconds(refresh),
  };
}
