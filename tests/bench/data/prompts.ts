/** What a person types: one prompt in five is a recurring request, and the rest is that day's work. */

import { DAY_MS } from "../../../lib/base/limits.ts";
import { type Transcript, transcript } from "../../support/transcripts.ts";
import { everydayCommand } from "./commands.ts";
import { Random } from "./random.ts";
import { log, noun, verb } from "./text.ts";

const VOCABULARY = 8000;
const REQUESTS = 40;
const LONGEST_TYPED = 400;
const PROMPTS_PER_SESSION = 20;
const OPENINGS = ["", "please ", "ok now ", "can you ", "let's "];

/** A rank from 1, each as often as the word of that rank is in real text. */
const zipf = (r: Random, ranks: number): number => Math.floor(ranks ** r.fraction());

function word(rank: number): string {
  const r = new Random(rank);
  const syllable = (): string => r.pick([..."bcdfgklmnprstvz"]) + r.pick([..."aeiou"]);
  return syllable() + syllable() + syllable();
}

/** Adds a prompt of about `length` characters. What is too long to type is a pasted log. */
export function addPrompt(told: Transcript, r: Random, length: number): Transcript {
  if (r.chance(0.2)) {
    const request = new Random(VOCABULARY + zipf(r, REQUESTS));
    const [action, subject, tool] = [verb(request), noun(request), word(request.below(VOCABULARY))];
    const wording = `${r.pick(OPENINGS)}${action} the ${subject} with ${tool} ${word(zipf(r, 50))}`;
    return told.prompt(wording).bash(`${tool} ${action}`);
  }
  const words = Math.ceil(Math.min(length, LONGEST_TYPED) / 7);
  const typed = Array.from({ length: words }, () => word(zipf(r, VOCABULARY))).join(" ");
  const paste = length > LONGEST_TYPED ? `\n\`\`\`\n${log(r, length - LONGEST_TYPED)}\n\`\`\`` : "";
  return told.prompt(typed + paste);
}

/** Writes sessions of one project that hold `count` prompts, and little else. */
export function writePrompts(projects: string, cwd: string, count: number): void {
  const r = new Random(7);
  for (let left = count; left > 0;) {
    const told = transcript({
      cwd,
      uuid: () => r.uuid(),
      start: Date.now() - r.fraction() * 90 * DAY_MS,
    });
    for (let n = 0; n < PROMPTS_PER_SESSION && left > 0; n++, left--) {
      addPrompt(told, r, r.size(90, 150)).bash(everydayCommand(r));
    }
    told.write(projects);
  }
}
