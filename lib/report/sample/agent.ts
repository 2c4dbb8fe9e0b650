/** A made-up agent. It writes a transcript, and the hooks' real code answers each of its calls. */

import type { Event, Origin } from "../../base/event.ts";
import type { Answer } from "../../host/payload.ts";
import { TranscriptReader } from "../../host/transcript.ts";
import {
  callLine,
  deniedLine,
  promptLine,
  resultLine,
  saveTranscript,
  type ScriptedCall,
  type Tokens,
} from "../../host/transcript_writer.ts";

/** What the agent works in. */
export interface SampleWorld {
  host: string;
  hook(event: Event): Promise<Answer | undefined>;
  /** A whole number below `limit`. */
  random(limit: number): number;
}

const CACHE_MS = 5 * 60_000;
const OPENING_TOKENS = 24_000;

export class Agent {
  readonly origin: Origin;
  readonly #world: SampleWorld;
  readonly #model: string;
  readonly #events: Event[] = [];
  readonly #reader: TranscriptReader;
  #transcript = "";
  #calls = 0;
  #context = OPENING_TOKENS;
  #lastRequest = 0;

  constructor(world: SampleWorld, origin: Origin, model: string) {
    this.origin = { ...origin };
    this.#world = world;
    this.#model = model;
    this.#reader = new TranscriptReader(origin, (event) => this.#events.push(event));
  }

  async prompt(text: string, afterMinutes: number): Promise<Answer | undefined> {
    this.origin.at += afterMinutes * 60_000;
    return await this.#play(promptLine(this.origin, text));
  }

  /** Makes a call, and returns what compound said of it. A call that is denied does not run. */
  async call(step: ScriptedCall): Promise<Answer | undefined> {
    const { origin } = this;
    const id = `toolu_${origin.session}${origin.agent}_${this.#calls++}`;
    origin.at += 5000 + this.#world.random(20_000);
    const before = await this.#play(callLine(origin, id, step, this.#tokens()));
    if (!before?.deny) return await this.#play(resultLine(origin, id, step));
    // The host runs no hook after a call that it refused.
    this.#transcript += deniedLine(origin, id, before.text ?? "");
    return before;
  }

  finish(agentType?: string): void {
    saveTranscript(this.#world.host, this.origin, this.#transcript, agentType);
  }

  async #play(line: string): Promise<Answer | undefined> {
    this.#transcript += line;
    this.#reader.read({ raw: "", decode: () => line });
    let answer: Answer | undefined;
    for (const event of this.#events.splice(0)) answer = await this.#world.hook(event) ?? answer;
    return answer;
  }

  #tokens(): Tokens {
    const { random } = this.#world;
    const cacheRead = this.origin.at - this.#lastRequest < CACHE_MS ? this.#context : 0;
    this.#context += 500 + random(9000);
    this.#lastRequest = this.origin.at;
    const cacheWrite = this.#context - cacheRead;
    return {
      model: this.#model,
      input: 3 + random(20),
      output: 100 + random(900),
      cacheRead,
      cacheWrite,
    };
  }
}
