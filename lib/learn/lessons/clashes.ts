import type { Lesson } from "./lesson.ts";
import { match } from "./match.ts";
import { recommends } from "./working_form.ts";

/** A command that one guard sends the agent to, and another stops. */
export interface Clash {
  command: string;
  askedBy: Lesson;
  stoppedBy: Lesson;
}

/** The clashes between a guard and those of `others` that hold in the same project. */
export function clashesOf(lesson: Lesson, others: readonly Lesson[]): Clash[] {
  const guards = others.filter(({ id, tier, project }) =>
    id !== lesson.id && tier === "guard" &&
    (project === null || lesson.project === null || project === lesson.project)
  );
  return lesson.tier !== "guard"
    ? []
    : guards.flatMap((other) => [clash(lesson, other), clash(other, lesson)]).filter((each) =>
      each !== undefined
    );
}

function clash(askedBy: Lesson, stoppedBy: Lesson): Clash | undefined {
  // A guard with conditions leaves a way through.
  if (stoppedBy.conditions) return undefined;
  const { text, triggers, conditions } = askedBy;
  const stops = ({ triggers }: Lesson, input: string): boolean =>
    match(triggers, { call: { kind: "shell", tool: "Bash", input }, stopping: true })?.kind ===
      "command";
  const named = [...text.matchAll(/`([^`]+)`/g)].map(([, quoted]) => quoted!).concat(
    stoppedBy.triggers.commands ?? [],
  )
    .filter((command) => recommends(text, command) && !stops(askedBy, command));
  const command = [...triggers.fixes ?? [], ...conditions?.["unless-ran"] ?? [], ...named].find((
    each,
  ) => stops(stoppedBy, each));
  return command === undefined ? undefined : { command, askedBy, stoppedBy };
}
