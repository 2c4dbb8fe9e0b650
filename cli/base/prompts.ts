/** Questions for a person at a terminal. Callers check `isInteractive` first. */

import process from "node:process";
import * as clack from "@clack/prompts";
import { oneLine } from "../../lib/base/text.ts";

const output = process.stderr;

/** Asks yes or no. Undefined on Ctrl-C. */
export async function ask(message: string, initialValue = true): Promise<boolean | undefined> {
  const answer = await clack.confirm({ message: oneLine(message), initialValue, output });
  return typeof answer === "boolean" ? answer : undefined;
}

/** Lets the person change a line of text. Undefined if they back out. */
export async function editLine(message: string, text: string): Promise<string | undefined> {
  const answer = await clack.text({ message, initialValue: oneLine(text), output });
  return typeof answer === "string" ? answer : undefined;
}

/** Asks for one key among `choices`, which maps keys to labels: Enter is the first, Ctrl-C none. */
export async function chooseKey<Key extends string>(
  message: string,
  choices: Partial<Record<Key, string>>,
): Promise<Key | undefined> {
  const options = Object.entries<string | undefined>(choices)
    .flatMap(([value, label]) => label ? [{ value, label }] : []);
  const answer = await clack.selectKey({ message: oneLine(message), options, output });
  if (clack.isCancel(answer)) return undefined;
  // On Enter the prompt shows its first choice as taken, and returns no value.
  return (answer ?? options[0]?.value) as Key | undefined;
}
