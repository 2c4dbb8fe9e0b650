import { draftLesson, lessonOf } from "../learn/lessons/draft.ts";
import { findHits } from "../learn/lessons/match.ts";
import { matchInputOf } from "../learn/lessons/try_probe.ts";

/** When a lesson applies. Any one trigger is enough, except that keywords count together. */
export interface Triggers {
  /** A program with some of its arguments. It is matched against parsed commands. */
  commands?: string[];
  /** Text in an error, in any letter case. */
  errors?: string[];
  /** Failures, as {@linkcode findCandidates} describes them. */
  signatures?: { key: string; errorClass: string }[];
  /** Names of tools, skills or MCP servers. */
  tools?: string[];
  /** Words that a prompt has all of. */
  keywords?: string[];
  /** Globs for edited files. */
  paths?: string[];
  /** Working forms. A call that has one does not match. By default, those that the text names. */
  fixes?: string[];
  /** A command matches only when it is launched as written, with no other wrapper or path. */
  exact?: boolean;
}

/** Advice, and when to give it. */
export interface Lesson {
  /** What the agent is told. */
  text: string;
  /** When it is told. */
  triggers: Triggers;
}

/** What happened. Give the parts that apply. */
export interface Occasion {
  /** A shell command. */
  command?: string;
  /** The name of another tool that was called, or of a skill. */
  tool?: string;
  /** The error of that command or tool. */
  error?: string;
  /** What a person typed. */
  prompt?: string;
  /** The path of an edited file, from the root of its checkout. */
  path?: string;
}

/** A lesson that applies, and why. */
export interface Match<Given extends Lesson = Lesson> {
  /** The very object that was given. */
  lesson: Given;
  /** The kind of its most specific trigger that matched. */
  kind: "signature" | "error" | "command" | "path" | "keyword" | "tool";
  /** That trigger. */
  trigger: string;
}

/**
 * The lessons that apply to an occasion, the most specific first. It throws for a lesson that
 * `compound lesson add` would refuse, such as one whose command trigger is a pipeline.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { matchLessons } from "@skill-compounder/compound";
 *
 * const lessons = [{ text: "Use `make -j4`.", triggers: { commands: ["make"] } }];
 *
 * assert.equal(matchLessons(lessons, { command: "cd src && make" }).length, 1);
 * assert.equal(matchLessons(lessons, { command: "make -j4" }).length, 0);
 * assert.equal(matchLessons(lessons, { command: "echo make" }).length, 0);
 * ```
 */
export function matchLessons<Given extends Lesson>(
  lessons: Iterable<Given>,
  occasion: Occasion,
): Match<Given>[] {
  const given = new Map(Array.from(lessons, (lesson) => {
    const draft = draftLesson({ text: lesson.text, triggers: lesson.triggers, project: "" });
    return [lessonOf(draft, { id: "", lineage: "", created: 0 }), lesson];
  }));
  return findHits([...given.keys()], matchInputOf(occasion))
    .map(({ lesson, kind, trigger }) =>
      ({ lesson: given.get(lesson)!, kind, trigger }) as Match<Given>
    );
}
