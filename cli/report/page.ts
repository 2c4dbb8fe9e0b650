/** Drawing reports as one page. It has no script, and its policy lets it load nothing. */

import type { SuggestedStep } from "../../lib/base/suggested_step.ts";
import { barChart, seriesChart, timelineChart } from "./charts.ts";
import { type Markup, markup } from "./markup.ts";
import { STYLE } from "./style.ts";
import type { Block, Card, Fact, Facts, Table, View } from "./view.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

export interface PageOptions {
  /** The day on which it was made. */
  day: string;
  banner?: string;
}

export function page(views: readonly View[], { day, banner }: PageOptions): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>compound report, ${day}</title>
<style>${STYLE}</style></head>
<body><header><h1>compound <span>report of ${day}</span></h1>
<nav>${
    views.map(({ title }, index) => markup`<a href="#report-${index}">${title}</a>`)
  }</nav></header>
${banner && markup`<p class="banner">${banner}</p>`}
<main>${views.map(section)}</main></body></html>
`.html;
}

function section({ title, scope, blocks, decisions }: View, index: number): Markup {
  return markup`<section id="report-${index}"><h2>${title} <small>${scope}</small></h2>
    ${blocks.map(draw)}${decisionList(decisions)}</section>`;
}

function draw(block: Block): Markup {
  switch (block.kind) {
    case "facts":
      return block.headline
        ? tiles(block)
        : markup`<div class="panel">${block.title && markup`<h3>${block.title}</h3>`}${
          factList(block.facts)
        }</div>`;
    case "table":
      return table(block);
    case "bars":
      return barChart(block);
    case "series":
      return seriesChart(block);
    case "card":
      return card(block);
    case "note":
      return markup`<p class="note">${prose(block.text)}${
        block.command && markup`<kbd>${block.command}</kbd>`
      }</p>`;
  }
}

/** Text, with what stands between backticks set as code. */
function prose(text: string): Markup {
  return markup`${
    text.split(/`([^`]+)`/).map((piece, index) => index % 2 ? markup`<code>${piece}</code>` : piece)
  }`;
}

function tiles({ facts }: Facts): Markup {
  const each = facts.map(({ label, value, detail }) => {
    const figure = /^[$\d]\S*/.exec(value)?.[0] ?? "";
    return markup`<div class="panel"><dt>${label}</dt>
      <dd><strong>${figure}</strong>${
      value.slice(figure.length)
    } <small>${detail}</small></dd></div>`;
  });
  return markup`<dl class="tiles">${each}</dl>`;
}

function factList(facts: readonly Fact[]): Markup {
  const each = facts.map(({ label, value, detail }) =>
    markup`<dt>${label}</dt><dd>${value}${detail && markup` <small>${detail}</small>`}</dd>`
  );
  return markup`<dl class="facts">${each}</dl>`;
}

function table({ columns, rows }: Table): Markup {
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  return markup`<div class="panel scrolls" tabindex="0"><table>
    <thead><tr>${columns.map((name) => markup`<th>${name}</th>`)}</tr></thead>
    <tbody>${body}</tbody></table></div>`;
}

function card({ title, about, verdict, tone, facts, timeline }: Card): Markup {
  return markup`<article class="panel"><div><h3>${prose(title)}</h3>
    <p><span class="verdict ${tone}">${verdict}</span> <small>${about}</small></p>
    ${factList(facts)}</div>${timeline && timelineChart(timeline)}</article>`;
}

function decisionList(decisions: readonly SuggestedStep[]): Markup {
  if (decisions.length === 0) return markup`<p class="note">Nothing needs a decision.</p>`;
  const each = decisions.map(({ reason, command }) =>
    markup`<p>${prose(reason)}:<kbd>${command}</kbd></p>`
  );
  return markup`<div class="panel decisions"><h3>Needs a decision</h3>${each}</div>`;
}
