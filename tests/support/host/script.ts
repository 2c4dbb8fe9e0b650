import type { ModelRequest } from "./request.ts";

/** One answer of the model. */
export interface Reply {
  text?: string;
  /** Several calls make one parallel batch. */
  calls?: { name: string; input: Record<string, unknown> }[];
  /** Laid over the reported token counts. Near a million `input_tokens`, the host compacts. */
  usage?: Record<string, unknown>;
  /** Answers as some gateways do: with this message id, and no request id. */
  gatewayId?: string;
  /** An HTTP error in place of a message. */
  error?: { status: number; type: string; message: string };
}

/** A reply, or a function that makes one from the request that it answers. */
export type Turn = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

/** What the model says in each conversation, in order. Out of turns, it says that it is done. */
export interface Script {
  main: Turn[];
  /** The turns of each subagent, under some text that occurs in its brief. */
  agents?: Record<string, Turn[]>;
  compaction?: Turn[];
  side?: Turn[];
}

export function say(text: string): Reply {
  return { text };
}

export function call(name: string, input: Record<string, unknown>): Reply {
  return { calls: [{ name, input }] };
}

export function bash(command: string): Reply {
  return call("Bash", { command });
}

/** Starts a subagent and waits for it. */
export function delegate(brief: string): Reply {
  return call("Agent", {
    description: "Delegated work",
    prompt: brief,
    subagent_type: "general-purpose",
    run_in_background: false,
  });
}

const WHEN_OUT_OF_TURNS = {
  main: say("Done."),
  agent: say("Done."),
  compaction: say("<summary>Work is under way.</summary>"),
  side: say('{"title":"A test"}'),
};

/** A function that answers each request with the next turn of its conversation. */
export function player(script: Script): (request: ModelRequest) => Promise<Reply> {
  const { agents = {}, ...lanes } = script;
  const briefs = Object.entries(agents).map(([mark, turns]) => ({ mark, turns: turns.values() }));
  const remaining = new Map(Object.entries(lanes).map(([lane, turns]) => [lane, turns.values()]));

  return async (request) => {
    const turns = request.lane === "agent"
      ? briefs.find(({ mark }) => request.opening.includes(mark))?.turns
      : remaining.get(request.lane);
    const turn = turns?.next().value ?? WHEN_OUT_OF_TURNS[request.lane];
    return typeof turn === "function" ? await turn(request) : turn;
  };
}
