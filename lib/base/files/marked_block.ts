/** One block of lines between two markers in a Markdown file. The rest of the text is left alone. */

import { UserError } from "../errors.ts";

/** Which block, and the path to name if the file is not as it should be. */
export interface BlockName {
  name: string;
  path: string;
}

interface Marker {
  isStart: boolean;
  line: number;
  from: number;
  to: number;
}

/** The lines inside the block, or undefined if there is none. */
export function readBlock(text: string, block: BlockName): string[] | undefined {
  const [start, end] = findBlock(text, block) ?? [];
  return start && end && text.slice(start.to, end.from).split(/\r\n?|\n/).slice(1, -1);
}

/** `text` with `lines` in the block, which goes at the end if it is new, and away if they are none. */
export function withBlock(text: string, block: BlockName, lines: readonly string[]): string {
  const [start, end] = findBlock(text, block) ?? [];
  const eol = lineEndingAt(text, start?.to);
  const markerText = (marker: Marker | undefined, side: string): string =>
    marker ? text.slice(marker.from, marker.to) : `<!-- ${block.name}:${side} -->`;
  const whole = [markerText(start, "start"), ...lines, markerText(end, "end")].join(eol);
  if (!start || !end) {
    if (lines.length === 0) return text;
    if (isBlank(text)) return text + whole + eol;
    return text.endsWith("\n") ? text + eol + whole + eol : text + eol + eol + whole;
  }
  const [before, after] = [text.slice(0, start.from), text.slice(end.to)];
  if (lines.length > 0) return before + whole + after;
  // The line breaks that came with the block go with it.
  if (after === "") return before.replace(new RegExp(`(?:${eol}){1,2}$`), "");
  const rest = after.replace(/^\r?\n/, "");
  if (isBlank(before)) return before + rest.replace(/^\r?\n/, "");
  return (/^(?:\r?\n|$)/.test(rest) ? before.replace(/(?<=\n)\r?\n$/, "") : before) + rest;
}

/** A file may mix line endings. A block keeps its own, and a new one takes the file's last. */
function lineEndingAt(text: string, offset: number | undefined): string {
  if (offset !== undefined) return text.startsWith("\r\n", offset) ? "\r\n" : text[offset]!;
  return text.endsWith("\r") || text[text.lastIndexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

function isBlank(text: string): boolean {
  return text === "" || text === "\uFEFF";
}

function findBlock(text: string, { name, path }: BlockName): [Marker, Marker] | undefined {
  const markers = findMarkers(text, name);
  const [first, second] = markers;
  if (!first) return undefined;
  if (markers.length === 2 && first.isStart && second?.isStart === false) return [first, second];
  const starts = markers.filter((marker) => marker.isStart).map((marker) => marker.line);
  if (starts.length > 1) {
    throw new UserError(
      `${path} has ${starts.length} "${name}" blocks, at lines ${starts.join(" and ")}`,
      "Merge them into one, and try again",
    );
  }
  throw new UserError(
    `${path} has a "${name}" marker without its partner, at line ${markers.at(-1)!.line}`,
    `Put the block between <!-- ${name}:start --> and <!-- ${name}:end -->, and try again`,
  );
}

/** The markers on lines of their own. One in a code fence is only an example. */
function findMarkers(text: string, name: string): Marker[] {
  const markers: Marker[] = [];
  let fence: { run: string; markersBefore: number } | undefined;
  let from = text.startsWith("\uFEFF") ? 1 : 0;
  for (const [index, raw] of text.slice(from).split(/(?<=\n|\r(?!\n))/).entries()) {
    const line = raw.replace(/\r?\n?$/, "");
    const run = /^ {0,3}(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (run && !fence) fence = { run, markersBefore: markers.length };
    else if (fence && run?.startsWith(fence.run) && line.trim() === run) {
      markers.length = fence.markersBefore;
      fence = undefined;
    }
    const [, found, side] = /^\s*<!--\s*(\S+):(start|end)\s*-->\s*$/.exec(line.toLowerCase()) ?? [];
    if (found === name) {
      markers.push({ isStart: side === "start", line: index + 1, from, to: from + line.length });
    }
    from += raw.length;
  }
  return markers;
}
