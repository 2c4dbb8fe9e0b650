/** Which groups deserve a skill or a rule, and of which kind they are. */

import type { Entry } from "./corpus.ts";
import type { Profile, Trait } from "./profile.ts";
import type { Prompt } from "./prompt.ts";
import type { Theme } from "./theme.ts";

/** A step is typical of a group when it follows this part of its prompts. */
export const TYPICAL_SHARE = 0.3;

/** From this gain on, a step shows that the agent does one particular job for the group. */
const TELLING_GAIN = 0.5;
const FAINT_GAIN = 0.15;

/** Every agent can commit and push unaided. A proxy, such as `rtk git`, may stand in front. */
const ROUTINE_STEP =
  /^(?:\S+ )?git(?: (?:status|diff|log|show|add|commit|push|branch|rev-parse))?$/;
const ROUTINE_WORDS = new Set(["git", "commi", "push"]);

/** Words of objection in widely used languages. They name a theme's kind, and never form one. */
const OBJECTION = new RegExp(
  `(?<![a-zа-я])(?:${
    `no not don['’]?t never always stop instead forgot nunca siempre sempre não pas jamais toujours
    nein nicht nie niemals immer kein\\w* non niet не нет никогда всегда`.split(/\s+/).join("|")
  })(?![a-zа-я])|不要|不用|不是|不准|[別别]再|ないで|じゃなく|ではなく|하지 ?마|말고|อย่า(?!ง)`,
  "i",
);

/** A request keeps coming back. The prompts about one piece of work are alike too, and then end. */
const LASTING_REACH = 0.5;

/** Among so few prompts, three sessions do not share even one word by chance. */
const SHORT_HISTORY = 15;

const SLASH_COMMAND = /(?<!\S)\/[a-z][\w:-]+(?![^\s,!?])/;

/** An objection, or the name of a skill, is the point of a prompt only if it comes this early. */
const OPENING_LENGTH = 120;

/** A prompt this long that is alone in its session, and opens as others do, came from a template. */
const TEMPLATE_LENGTH = 200;
const TEMPLATE_OPENING = 40;

export function kindOf(profile: Profile): Theme["kind"] {
  const shareOf = (holds: (prompt: Prompt) => boolean): number =>
    profile.members.filter(({ prompt }) => holds(prompt)).length / profile.members.length;
  if (shareOf(objects) > 0.5 && shareOf(mayAnswerAgent) > 0.5) return "correction";
  return stepGainOf(profile) >= TELLING_GAIN ? "chore" : "unknown";
}

function objects({ interrupted, source, text }: Prompt): boolean {
  return interrupted || source === "refusal" || OBJECTION.test(text.slice(0, OPENING_LENGTH));
}

function mayAnswerAgent({ unobserved = false, interrupted, source, before }: Prompt): boolean {
  return unobserved || interrupted || source !== "turn" || before.length > 0;
}

/** The evidence that a group is one request: it recurs, in like words, and with like results. */
export function worthOf(profile: Profile): number {
  // Any group has one word in common. The next ones tell a request from a mere subject.
  const wordGain = profile.words.slice(1, 4).reduce((sum, { gain }) => sum + gain, 0);
  const stepGain = stepGainOf(profile);
  const recurrence = (profile.sessions - 2) * Math.min(1, profile.reach / LASTING_REACH);
  return recurrence * profile.cohesion * (wordGain * (0.5 + stepGain) + stepGain / 4);
}

/** The worth that a proposal needs. A longer history throws up more groups by chance. */
export function requiredWorth(promptCount: number): number {
  return promptCount <= SHORT_HISTORY ? 0 : 0.55 * Math.log(promptCount / 3);
}

/** Whether a group is only a reply, or a request that needs no teaching. */
export function isBare(profile: Profile): boolean {
  const kind = kindOf(profile);
  if (kind === "correction") return false;
  const saysSomething = (word: string): boolean => !ROUTINE_WORDS.has(word);
  if (!profile.words.some(({ name, share }) => share >= 0.5 && saysSomething(name))) return true;
  if (kind === "chore") return false;
  // Two words may be "add tests" or "very good", and only what the agent does next tells which.
  const enough = stepGainOf(profile) >= FAINT_GAIN ? 2 : 3;
  const terse = profile.members.filter(({ words }) => words.filter(saysSomething).length < enough);
  return terse.length * 3 > profile.members.length;
}

/** Whether most of a group's prompts already name a skill, as in "then run /ship". */
export function callsSkill({ members }: Profile): boolean {
  const openings = members.map(({ prompt }) => prompt.text.slice(0, OPENING_LENGTH));
  return openings.filter((text) => SLASH_COMMAND.test(text)).length * 2 >= members.length;
}

/** Whether a script sent most of a group. `lonePrompts` are those alone in their session. */
export function isScripted({ members }: Profile, lonePrompts: ReadonlySet<Entry>): boolean {
  const long = members.filter((entry) =>
    lonePrompts.has(entry) && entry.prompt.text.length >= TEMPLATE_LENGTH
  );
  const byOpening = Map.groupBy(long, ({ prompt }) => prompt.text.slice(0, TEMPLATE_OPENING));
  const templated = [...byOpening.values()].filter((alike) => alike.length > 1).flat();
  return templated.length * 2 > members.length;
}

/** Whether two groups are wordings of one request, since the agent does the same job for both. */
export function isSameJob(a: Profile, b: Profile): boolean {
  if (kindOf(a) !== "chore" || kindOf(b) !== "chore") return false;
  const [first, second] = [particularSteps(a), particularSteps(b)];
  const gains = new Map(first.map(({ name, gain }) => [name, gain]));
  const product = second.reduce((sum, { name, gain }) => sum + gain * (gains.get(name) ?? 0), 0);
  const lengthOf = (steps: Trait[]): number => Math.hypot(...steps.map(({ gain }) => gain));
  return product > 0.5 * lengthOf(first) * lengthOf(second);
}

function particularSteps({ steps }: Profile): Trait[] {
  return steps.filter(({ name }) => !ROUTINE_STEP.test(name));
}

function stepGainOf(profile: Profile): number {
  return particularSteps(profile).find(({ share }) => share >= TYPICAL_SHARE)?.gain ?? 0;
}
