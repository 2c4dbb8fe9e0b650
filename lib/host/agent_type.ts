import { asText, parseObject } from "../base/json.ts";

/** The type of the subagent that wrote a transcript, if the host noted one beside it. */
export function agentTypeOf(transcript: string): string | undefined {
  if (!/\/agent-[^/]+\.jsonl$/.test(transcript)) return undefined;
  try {
    const note = Deno.readTextFileSync(transcript.replace(/jsonl$/, "meta.json"));
    return asText(parseObject(note)?.agentType);
  } catch {
    // Older versions of the host wrote no such file.
    return undefined;
  }
}
