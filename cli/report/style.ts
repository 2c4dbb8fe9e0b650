import { type Markup, markup } from "./markup.ts";

export const STYLE: Markup = markup`
:root {
  color-scheme: light;
  --page: #f6f7f9; --panel: #fff; --line: #dfe3e8; --ink: #1b2129; --faint: #5b6573;
  --plain: #2f6fde; --muted: #a3adba; --good: #17753f; --bad: #c0362c; --warn: #a86400;
}
@media (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --page: #101317; --panel: #191e25; --line: #2d343e; --ink: #e5e9ee; --faint: #9aa5b3;
    --plain: #6aa2ff; --muted: #5c6775; --good: #5bcb8a; --bad: #ff8a80; --warn: #f0b354;
  }
}
* { box-sizing: border-box; margin: 0; min-width: 0; }
body {
  max-width: 66rem; margin: auto; padding: 1.5rem 1rem 4rem; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif;
  font-variant-numeric: tabular-nums;
}
header, nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; align-items: baseline; }
header { justify-content: space-between; }
a { color: var(--plain); text-decoration: none; }
a:hover { text-decoration: underline; }
h1 { font-size: 1.5rem; }
h2 { font-size: 1.2rem; }
h3, figcaption { font-size: 1em; font-weight: 600; margin-bottom: .5rem; }
h1 span, small, dt, .note, .axis { color: var(--faint); font-size: .875rem; font-weight: 400; }
code, kbd { font: .9em ui-monospace, monospace; background: var(--page); border-radius: 4px; }
code { padding: .1em .25em; }
kbd {
  display: block; width: fit-content; margin-top: .3rem; padding: .3rem .6rem; user-select: all;
  border: 1px solid var(--line); color: var(--ink);
}
section { display: grid; gap: .75rem; margin-top: 1.75rem; }
.panel { padding: .9rem 1rem; background: var(--panel); border: 1px solid var(--line); border-radius: 8px; }
.banner { margin-top: .75rem; color: var(--warn); font-weight: 600; }
.decisions { border-left: 3px solid var(--warn); }
.decisions p + p { margin-top: .6rem; }

.tiles { display: grid; gap: .75rem; grid-template-columns: repeat(auto-fit, minmax(max(9rem, 30%), 1fr)); }

.tiles strong { color: var(--ink); font-size: 1.5rem; font-weight: 600; }
.tiles small { display: block; }
.facts { display: grid; grid-template-columns: auto 1fr; gap: .2rem 1rem; align-items: baseline; }
article { display: grid; grid-template-columns: 3fr 2fr; gap: .75rem 1.5rem; align-items: center; }
article > :only-child { grid-column: 1 / -1; }
article p { margin-bottom: .5rem; }
article dd small { display: block; }
.verdict { padding: .05rem .55rem; border: 1px solid; border-radius: 1rem; font-size: .875rem; white-space: nowrap; }
.verdict.plain { color: var(--faint); }

/* A phone shows no scroll bar, so a shadow marks the hidden columns. The first layer covers it at the end. */
.scrolls {
  overflow-x: auto; padding: .5rem 1rem .5rem 0;
  background:
    linear-gradient(var(--panel) 0 0) right / 1.5rem 100% no-repeat local,
    linear-gradient(to left, var(--muted), transparent) right / 1.25rem 100% no-repeat var(--panel);
}
table { width: 100%; border-collapse: collapse; }
th, td { padding: .3rem 0 .3rem 1rem; text-align: right; white-space: nowrap; }
td { border-top: 1px solid var(--line); }
tr > :first-child {
  width: 30%; min-width: 8rem; text-align: left; white-space: normal;
  position: sticky; left: 0; background: var(--panel);
}

svg { display: block; width: 100%; overflow: visible; fill: currentColor; }
svg[role] { margin: .3rem 0; box-shadow: 0 1px var(--muted); }
svg.timeline { height: 3.5rem; margin-top: 1.5rem; }
svg.tall { height: 9rem; }
.plain { color: var(--plain); }
.muted { color: var(--muted); }
.good { color: var(--good); }
.bad { color: var(--bad); }
.rule { stroke: var(--line); }
.moment { stroke: var(--warn); stroke-width: 2; }
svg text { fill: var(--warn); font-size: .875rem; }
.axis { display: flex; justify-content: space-between; gap: 1rem; }
.bars { display: grid; grid-template-columns: fit-content(40%) 1fr auto; gap: .35rem 1rem; align-items: center; }
.bars svg { height: .9rem; }
.figure { text-align: right; }

@media (max-width: 44rem) {
  article, .facts { grid-template-columns: 1fr; }
  .facts dd + dt { margin-top: .3rem; }
  h2 small { display: block; }
  .bars { grid-template-columns: 1fr auto; grid-auto-flow: dense; row-gap: .1rem; }
  .bars svg { grid-column: 1 / -1; height: .5rem; margin-bottom: .4rem; }
  table { font-size: .875rem; }
}
@media print { nav { display: none; } .panel { break-inside: avoid; } }
`;
