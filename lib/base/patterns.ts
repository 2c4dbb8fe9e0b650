/** The classes of English words that both wording checks go by. */

export function anyOf(flags: string, ...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}

/** Determiners, pronouns, prepositions, conjunctions and auxiliaries. */
export const FUNCTION_WORD =
  /\b(?:the|an?|all|both|its?|th(?:is|at|ese|ose|eir)|y?our|we|of|in|on|at|to|by|as|for|from|with(?:out)?|across|after|and|or|but|so|is|are|was|were|ha(?:s|ve|d)|now|still|only)\b/i;

/** A sentence that asks, supposes, advises, gives an example or owns up to a doubt asserts nothing. */
export const UNASSERTED = anyOf(
  "i",
  /\?|\b(?:if|whether|unless|suppose|would|should|could|may|might|e\.g|for (?:example|instance))\b/,
  /\b(?:estimat|guess|assum|think|believ|expect|hope|probabl|likely|recommend|suggest|try\b)/,
  /(?:\bun|\bnot |n['’]t )(?:\w+ ){0,2}(?:verif|confirm|check|count|measur)/,
);
