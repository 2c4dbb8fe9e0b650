/** The shapes in which the host describes a call, the same in payloads and in transcripts. */

export const MODEL = "claude-opus-5-6";

/** A fresh id in the host's style, such as `toolu_3f9c…`. */
export function freshId(prefix: string, uuid: string = crypto.randomUUID()): string {
  return `${prefix}_${uuid.replaceAll("-", "").slice(0, 24)}`;
}

export function bashResult(stdout: string): object {
  return { stdout, stderr: "", interrupted: false, isImage: false, noOutputExpected: false };
}

export function bashError(output: string, code: number): string {
  return output ? `Exit code ${code}\n${output}` : `Exit code ${code}`;
}

/** The text that an edit replaces, what it puts there, and the whole file beforehand. */
export interface Change {
  before?: string;
  after?: string;
  file?: string;
}

export function editCall(
  path: string,
  { before = "one", after = "two", file = `${before}\n` }: Change = {},
): { input: Record<string, unknown>; result: object } {
  const removed = before.split("\n").map((line) => `-${line}`);
  const added = after.split("\n").map((line) => `+${line}`);
  return {
    input: { file_path: path, old_string: before, new_string: after, replace_all: false },
    result: {
      filePath: path,
      oldString: before,
      newString: after,
      originalFile: file,
      structuredPatch: [{
        oldStart: 1,
        oldLines: removed.length,
        newStart: 1,
        newLines: added.length,
        lines: [...removed, ...added],
      }],
      userModified: false,
      replaceAll: false,
    },
  };
}
