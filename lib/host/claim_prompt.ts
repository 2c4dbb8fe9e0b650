/** The host's own prompt hook, with which a model judges the claims of a closing message. */

/** Every judgement sends the whole conversation, so it goes to the cheapest model. */
export const CLAIM_MODEL = "haiku";

/**
 * The host puts the Stop payload in place of `$ARGUMENTS`, and quotes this text to the agent with
 * each refusal. It asks again however often the hook has refused, so the way out is in the wording.
 */
export const CLAIM_PROMPT = [
  "Rule for the agent's last message, in any language.",
  "Answer ok: true if stop_hook_active is true or background_tasks is not empty, whatever else holds.",
  "Otherwise answer ok: false only if the message states that work is done, fixed or passing, and",
  "the tool results contradict that or show no check of it after the last change.",
  "A subagent's report is not a check. Never judge tone, design, plans or questions.",
  "With no such claim, or in doubt, answer ok: true.",
  "As the reason, quote the claim, and say to check it or take it back.",
  "Event: $ARGUMENTS",
].join(" ");
