/** A made-up event to try a lesson on. */

/** What happens: a command or a tool is called, it fails, a prompt is typed, a file is edited. */
export const EVENT_KEYS = ["command", "tool", "error", "prompt", "path", "at"] as const;

/**
 * With those, what conditions look at: the files edited before, a command that passed after that,
 * the text that an edit adds, an MCP argument, the branch and the folder.
 */
export const PROBE_KEYS = [...EVENT_KEYS, "edited", "ran", "adds", "arg", "branch", "in"] as const;

export type Probe = Partial<Record<typeof PROBE_KEYS[number], string>>;

const SAMPLES: Record<string, string> = {
  "<path>": "src/example.txt",
  "<url>": "https://example.com/page",
  "<branch>": "feature/example",
  "<id>": "a1b2c3d4",
  "<n>": "7",
};
export const OTHER_ERROR = "error: something else went wrong";

/** A working form or an error class with a sample for each placeholder. */
export function fillPlaceholders(form: string): string {
  return form.replace(/<[a-z]+>/g, (placeholder) => SAMPLES[placeholder] ?? placeholder);
}

const PROBE_NAMES: Probe = {
  at: "the moment",
  edited: "an edit of",
  ran: "a passing",
  adds: "the added text",
  arg: "the argument",
  in: "the folder",
};

/** A probe in words. */
export function probeText(probe: Probe): string {
  const named = (key: keyof Probe): string => PROBE_NAMES[key] ?? `the ${key}`;
  return PROBE_KEYS.flatMap((key) =>
    probe[key] === undefined ? [] : `${named(key)} "${probe[key]}"`
  )
    .join(" with ");
}
