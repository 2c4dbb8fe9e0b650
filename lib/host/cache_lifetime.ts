/** How a person tells the host how long its prompt cache is to last. */

export type Lifetime = "5m" | "1h";

const VARIABLES = {
  main: "CLAUDE_CODE_PROMPT_CACHE_TTL",
  subagents: "CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL",
} as const;

/** The host keeps one lifetime for the main conversation, and another for all subagents. */
export type CacheUser = keyof typeof VARIABLES;

export function lifetimeCommand(user: CacheUser, lifetime: Lifetime): string {
  return `export ${VARIABLES[user]}=${lifetime}`;
}
