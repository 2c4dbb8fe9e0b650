/** The help of `compound` itself: what there is, by topic. It loads no command. */

import { section } from "./base/help.ts";
import { paragraph } from "./base/layout.ts";
import { styled } from "./base/terminal.ts";
import { COMMANDS } from "./commands.ts";

/** The first word of every command, with its purpose. */
export const TOPICS: Record<string, Record<string, string>> = {
  "Lessons": {
    learn: "Find what you keep typing, and what keeps going wrong",
    queue: "Decide which of them to keep",
    lesson: "Write, change and share rules and reminders",
    sync: "Load this checkout's lesson files now",
    export: "Write your lessons, queue and ledger to a file",
    import: "Read them back",
  },
  "Skills": {
    forge: "Follow the building of a skill; the agent runs most of these",
    skill: "Check a skill, and pass it on",
    eval: "Measure whether a skill helps",
  },
  "Results": {
    report: "Show whether it all works, and what sessions cost",
    replay: "Show what lessons and gates would have done in past sessions",
  },
  "Setting up": {
    install: "Wire compound into Claude Code",
    doctor: "Check that everything works",
    repair: "Replace a damaged store, and keep all that can be read from it",
    forget: "Remove every stored trace of a text",
    config: "Change settings, and switch gates on or off",
    update: "Install a newer version",
    rollback: "Go back to the version before",
    uninstall: "Take compound out, and keep the lessons",
    completions: "Complete commands and flags in your shell",
  },
};

const NAME_WIDTH = 13;

/** The commands that start with the word `head`, and have a second. */
export function groupOf(head: string | undefined): string[] {
  return Object.keys(COMMANDS).filter((name) => name.startsWith(`${head} `));
}

/** The second words of those commands. */
export function membersOf(head: string): string[] {
  return groupOf(head).map((name) => name.slice(head.length + 1));
}

export function overview(): string {
  return [
    "compound turns what repeats in your Claude Code history into skills and rules.",
    ...Object.entries(TOPICS)
      .map(([title, heads]) => section(title, Object.entries(heads).flatMap(linesOf))),
    section("Examples", ["compound learn", "compound queue --help", "compound --version"]),
  ].join("\n\n");
}

function linesOf([head, purpose]: [string, string]): string[] {
  const members = membersOf(head);
  const listed = members.length > 0
    ? paragraph(members.join(", "), NAME_WIDTH + 2).split("\n")
    : [];
  return [head.padEnd(NAME_WIDTH) + purpose, ...listed.map((line) => styled("dim", line.slice(2)))];
}
