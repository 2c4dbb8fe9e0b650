/**
 * What a person agrees to. None of it is a setting: hooks can write the settings, and must not be
 * able to raise the ceiling or change what runs.
 */

export const TERMS = {
  model: "sonnet",
  dollars: 0.5,
  requestBytes: 60_000,
  answerTokens: 8000,
  timeoutMs: 300_000,
  /** Less than a day, so that someone who stops work at about the same hour gets one daily. */
  cooldownHours: 21,
} as const;

/** The ceiling of one review, as a sentence. */
export function ceiling(): string {
  const { model, dollars, requestBytes, answerTokens } = TERMS;
  return `A review is one \`claude -p\` call to ${model} on your account: at most ` +
    `${requestBytes / 1000} kB sent, ${answerTokens} tokens back, and a budget of ` +
    `$${dollars.toFixed(2)}.`;
}
