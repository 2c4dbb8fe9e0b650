/** The page's charts. Their shapes are placed in percentages, so they stretch and their text does not. */

import { type Markup, markup } from "./markup.ts";
import type { Bars, Series, Timeline } from "./view.ts";

interface Column {
  amount: number;
  hint: string;
  style: string;
}

function share(part: number, all: number): string {
  return `${all > 0 ? (100 * part / all).toFixed(2) : 0}%`;
}

function columnShapes(columns: readonly Column[]): Markup[] {
  const most = columns.reduce((most, { amount }) => Math.max(most, amount), 0);
  return columns.flatMap(({ amount, hint, style }, index) =>
    amount === 0
      ? []
      : markup`<rect class="${style}" rx="2" x="${share(index + 0.12, columns.length)}"
      y="${share(most - amount, most)}" width="${share(0.76, columns.length)}"
      height="${share(amount, most)}"><title>${hint}</title></rect>`
  );
}

export function seriesChart({ title, points }: Series): Markup {
  const peak = points.reduce((best, each) => each.amount > best.amount ? each : best);
  const columns = points.map(({ label, amount, text }) => ({
    amount,
    hint: `${label}: ${text}`,
    style: "plain",
  }));
  return markup`<figure class="panel"><figcaption>${title}</figcaption>
    <div class="axis"><span>${peak.text}</span></div>
    <svg class="tall" role="img" aria-label="${title}. The most was ${peak.text}, on ${peak.label}">
      <line class="rule" x2="100%"/><line class="rule" x2="100%" y1="50%" y2="50%"/>
      ${columnShapes(columns)}</svg>
    <div class="axis"><span>${points[0]!.label}</span><span>${points.at(-1)!.label}</span></div>
  </figure>`;
}

export function timelineChart(
  { title, before, after, labels: [start, moment, end] }: Timeline,
): Markup {
  const side = (counts: number[], style: string): Column[] =>
    counts.map((amount) => ({ amount, hint: String(amount), style }));
  const early = before.length < after.length;
  const at = share(before.length, before.length + after.length);
  return markup`<figure><div class="axis">${title}</div>
    <svg class="timeline" role="img" aria-label="${title}, before and after ${moment}">
      ${columnShapes([...side(before, "muted"), ...side(after, "plain")])}
      <line class="moment" x1="${at}" x2="${at}" y1="-35%" y2="100%"/>
      <text x="${at}" dx="${early ? 6 : -6}" y="-7" text-anchor="${
    early ? "start" : "end"
  }">${moment}</text></svg>
    <div class="axis"><span>${start}</span><span>${end}</span></div>
  </figure>`;
}

export function barChart({ title, bars }: Bars): Markup {
  const most = Math.max(...bars.map(({ amount }) => amount));
  const rows = bars.map(({ label, amount, text, tone = "plain" }) =>
    markup`<span>${label}</span>
      <svg aria-hidden="true"><rect class="${tone}" rx="3" height="100%" width="${
      share(amount, most)
    }"/></svg>
      <span class="figure">${text}</span>`
  );
  return markup`<figure class="panel"><figcaption>${title}</figcaption><div class="bars">${rows}</div></figure>`;
}
