/** The row that shows a forge. */

import { FORGE_TURN_MS, ROUND_MS, TAIL_TURN_MS } from "../lib/session/statusline/limits.ts";
import { ageText, type Forge, idleMs } from "../lib/skills/forge/forge.ts";
import { cut, fit, type Span, widthOf } from "./cells.ts";
import type { Ruler } from "./ruler.ts";

/** What a row is drawn from, besides its subject. */
export interface Frame {
  now: number;
  /** The cells that a row may take. */
  room: number;
  /** The most cells for a phase, a summary or a closing message. */
  tail: number;
  idleAfterMs: number;
  ruler: Ruler;
}

/** The most cells for a name and a bar, and whether the percentage and the tail are shown. */
interface Layout {
  label: string;
  name: number;
  bar: number;
  details: boolean;
}

// The first that fits is taken. If none does, the last is cut.
const LAYOUTS: readonly Layout[] = [
  { label: "forge ", name: 28, bar: 12, details: true },
  { label: "", name: 16, bar: 8, details: true },
  { label: "", name: 12, bar: 6, details: false },
  { label: "", name: 8, bar: 0, details: false },
];

const SPINNER = "⣾⣽⣻⢿⡿⣟⣯⣷";
const SEPARATOR = " · ";
const SHORTEST_TAIL = 10;
// Room for "10/12", so that a row does not grow with its step.
const COUNTER_CELLS = 5;

const ENDINGS: Partial<Record<string, Span>> = {
  done: { text: "✓ ", style: "green" },
  failed: { text: "✗ ", style: "red" },
};

/** The forge whose turn it is. The width follows only from the names, the room and the settings. */
export function forgeRow(forges: readonly Forge[], frame: Frame): Span[] {
  const { now, room, ruler } = frame;
  const count = forges.length;
  const turn = Math.floor(now / turnMs(count)) % count;
  const forge = forges[turn]!;
  const stamp = count > 1 ? `[${String(turn + 1).padStart(String(count).length)}/${count}] ` : "";
  const longest = Math.max(...forges.map(({ name }) => widthOf(name, ruler)));

  const cellsFor = ({ label, name, bar, details }: Layout, tail: number): number =>
    `⣾ ${label}${stamp}`.length + Math.min(name, longest) + (bar && bar + " ▕▏".length) +
    1 + COUNTER_CELLS + (details ? " 100%".length + (tail && SEPARATOR.length + tail) : 0);
  const least = Math.min(frame.tail, SHORTEST_TAIL);
  const layout = LAYOUTS.find((each) => cellsFor(each, least) <= room) ?? LAYOUTS.at(-1)!;

  const ending = ENDINGS[forge.status];
  const idle = !ending && idleMs(forge, now) >= frame.idleAfterMs;
  const beat = idle ? undefined : Math.floor(now / 1000);
  const tail = ending
    ? closingTail(forge, ending)
    : idle
    ? idleTail(forge, now)
    : workingTail(forge, now, count);
  const spans: Span[] = [
    ending ?? { text: `${SPINNER[(beat ?? 0) % SPINNER.length]} `, style: idle ? "dim" : "cyan" },
    { text: layout.label + stamp, style: "dim" },
    { text: cut(forge.name, layout.name, ruler), style: "bold" },
    ...ending ? [] : progress(forge, layout, beat),
  ];
  if ((ending || layout.details) && frame.tail > 0 && tail.text) {
    spans.push({ text: SEPARATOR, style: "dim" });
    spans.push({ ...tail, text: cut(tail.text, frame.tail, ruler) });
  }
  return fit(spans, Math.min(cellsFor(layout, frame.tail), room), ruler);
}

/** Many forges get shorter turns, so that each is seen in every round. */
function turnMs(count: number): number {
  return Math.max(Math.min(FORGE_TURN_MS, ROUND_MS / count), 1000);
}

function progress(forge: Forge, layout: Layout, beat: number | undefined): Span[] {
  const { step, steps } = forge;
  // While it runs, nothing may look finished.
  const percent = Math.min(Math.floor(100 * step / Math.max(steps, 1)), 99);
  const share: Span = step > steps
    ? { text: " over", style: "yellow" }
    : { text: ` ${String(percent).padStart(3)}%` };
  return [
    ...layout.bar > 0 ? bar(forge, layout.bar, beat) : [],
    { text: ` ${step}/${steps}` },
    ...layout.details ? [share] : [],
  ];
}

/** A glint runs along the bar, one cell at each beat. */
function bar({ step, steps }: Forge, length: number, beat: number | undefined): Span[] {
  const filled = Math.floor(length * step / Math.max(steps, 1));
  const cells = Array.from({ length: length - 1 }, (_, index): Span => {
    const glints = beat !== undefined && beat % (length - 1) === index;
    const [text, style] = index < filled ? ["█", "cyan"] as const : ["·", "dim"] as const;
    return { text, style: glints ? "bright" : style };
  });
  const last: Span = step < steps
    ? { text: "·", style: "dim" }
    : { text: step === steps ? "▒" : "»", style: step === steps ? "cyan" : "yellow" };
  return [{ text: " ▕", style: "dim" }, ...cells, last, { text: "▏", style: "dim" }];
}

function workingTail({ phase, summary }: Forge, now: number, count: number): Span {
  // A short turn may fall within one tail's, so then the tails swap places in every round.
  const swaps = turnMs(count) < FORGE_TURN_MS ? Math.floor(now / ROUND_MS) : 0;
  const showsPhase = (Math.floor(now / TAIL_TURN_MS) + swaps) % 2 === 0;
  return { text: showsPhase ? phase || summary : summary || phase };
}

function idleTail(forge: Forge, now: number): Span {
  const age = ageText(idleMs(forge, now));
  return { text: [`${age} idle`, forge.phase].filter(Boolean).join(SEPARATOR), style: "yellow" };
}

function closingTail({ message, status }: Forge, { style }: Span): Span {
  return { text: message || status, style };
}
