/** A typed prompt, with what the agent did around it. */
export interface Prompt {
  id: string;
  session: string;
  at: number;
  /** The typed part, masked. */
  text: string;
  /** It began a turn, was typed in the middle of one, or was the reason for a refusal. */
  source: "turn" | "queued" | "refusal";
  /** The skill that the prompt called. Such a prompt joins no theme. */
  skill?: string;
  /** The distinct steps of the first `MAX_TURN_CALLS` calls that followed it, in order. */
  steps: readonly string[];
  /** The distinct steps of the last `MAX_CALLS_BEFORE` calls of the turn that it followed. */
  before: readonly string[];
  /** The person stopped the agent or refused a call just before. */
  interrupted: boolean;
  /** Its transcript is gone, so what the agent did around it is unknown rather than nothing. */
  unobserved?: boolean;
}

export const MAX_TURN_CALLS = 30;
export const MAX_CALLS_BEFORE = 3;
