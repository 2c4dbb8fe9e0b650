/** One thing that is wrong with a skill. */
export interface Finding {
  /** `error` for what the host would drop or misread. */
  level: "error" | "warning";
  /** Names the rule, for scripts. */
  rule: string;
  /** From the skill's folder. */
  file: string;
  line?: number;
  message: string;
  remedy: string;
}

/** The number of the line in which the character at `index` lies. */
export function lineAt(text: string, index: number): number {
  return text.slice(0, Math.max(index, 0)).split("\n").length;
}

/** A finding's place and message, on one line. */
export function findingText({ file, line, message }: Finding): string {
  return `${file}${line ? `:${line}` : ""}: ${message}`;
}
