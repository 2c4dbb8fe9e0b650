/** Letting a person change some text in their own editor. */

import { runChild } from "../../lib/base/child.ts";
import { UserError } from "../../lib/base/errors.ts";
import { requireText } from "../../lib/base/files/decode.ts";
import { isInteractive } from "./terminal.ts";

/** With no terminal nobody can be waited for, so only an editor that is a script gets to finish. */
const UNATTENDED_MS = 5000;
const USE_FLAGS = "Nothing was changed. Set EDITOR, or give the change with --text and other flags";

/** `text` as `$VISUAL` or `$EDITOR` leaves it. */
export async function editText(text: string): Promise<string> {
  const editor = Deno.env.get("VISUAL") || Deno.env.get("EDITOR");
  if (!editor) throw new UserError("No editor is set", USE_FLAGS);
  using cleanUp = new DisposableStack();
  const folder = Deno.makeTempDirSync({ prefix: "compound-" });
  cleanUp.defer(() => Deno.removeSync(folder, { recursive: true }));
  const path = `${folder}/lesson.md`;
  Deno.writeTextFileSync(path, `${text}\n`);

  // The variable is a piece of shell, as git takes it. The path is only ever an argument.
  const code = await exitCodeOf(["-c", `${editor} "$@"`, "sh", path]);
  if (code !== 0) throw new UserError(`The editor "${editor}" ended with ${code}`, USE_FLAGS);
  return requireText(Deno.readFileSync(path), "The edited text");
}

async function exitCodeOf(args: string[]): Promise<number> {
  // An editor has to stay in our process group, which is the one that may read the terminal.
  if (isInteractive()) return (await new Deno.Command("sh", { args }).spawn().status).code;
  try {
    return (await runChild("The editor", ["sh", ...args], { timeoutMs: UNATTENDED_MS })).code;
  } catch (error) {
    if (!(error instanceof UserError) || error.exitCode !== 1) throw error;
    throw new UserError("The editor is waiting, and there is no terminal", USE_FLAGS);
  }
}
