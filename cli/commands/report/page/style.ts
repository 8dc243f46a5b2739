export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f4f5f7; --card: #fff; --line: #e0e3e8; --soft: #f4f5f7; --text: #191d24; --muted: #586171; --link: #2457c5;
  --green: #17794a; --teal: #62b9a0; --amber: #e09a12; --amber-text: #935b00; --red: #c5303a; --grey: #9aa3b1; --violet: #7a4fd0;
  --series-0: #2a56b8; --series-1: #6fa8f0; --series-2: #8355d6; --series-3: #e283b5; --series-4: #1b8c9e;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #0f1217; --card: #181c23; --line: #2b313c; --soft: #212630; --text: #e8ebf0; --muted: #9ca6b6; --link: #8ab2ff;
    --green: #46c184; --teal: #2d7f6d; --amber: #eeb040; --amber-text: #eeb040; --red: #ff7b80; --grey: #667082; --violet: #b397f5;
    --series-0: #4b7de8; --series-1: #a3c9fa; --series-2: #9d78e8; --series-3: #ee9ac5; --series-4: #35b2c4;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.5 Inter, system-ui, sans-serif; }
header, main, footer { max-width: 1200px; margin: auto; padding: 0 24px; }
header { padding-block: 32px 20px; }
footer { padding-block: 20px 40px; }
h1 { margin: 0; font-size: 28px; line-height: 1.25; letter-spacing: -.02em; overflow-wrap: anywhere; }
h2 { margin: 0 0 12px; font-size: 16px; }
p { margin: 0; }
ul { margin: 0; padding: 0; list-style: none; }
b { font-weight: 600; }
code { font: 12.5px/1.5 ui-monospace, Menlo, Consolas, monospace; overflow-wrap: anywhere; unicode-bidi: isolate; }
small { display: block; font-size: 12.5px; color: var(--muted); }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
.kicker { color: var(--link); font-weight: 600; }
.lead { margin-top: 14px; font-size: 17px; }
.hint { margin-block: 8px; color: var(--muted); font-size: 13px; }
.hint:last-child { margin-bottom: 0; }
.number { text-align: right; white-space: nowrap; }
.nowrap { white-space: nowrap; }

main { display: grid; grid-template-columns: repeat(12, minmax(0, 1fr)); gap: 16px; }
main > * { grid-column: span 12; }
section, .tiles a { padding: 20px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.tiles { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 16px; }
.tiles a { display: block; height: 100%; padding: 14px 16px; color: inherit; text-decoration: none; }
.tiles a:hover { border-color: var(--link); }
.tiles span { color: var(--muted); font-size: 13px; font-weight: 500; }
.tiles strong { display: block; font-size: 28px; font-weight: 650; line-height: 1.3; letter-spacing: -.02em; }
@media (min-width: 640px) { .tiles { grid-template-columns: repeat(3, minmax(0, 1fr)); } }
@media (min-width: 1040px) {
  .tiles { grid-template-columns: repeat(6, minmax(0, 1fr)); }
  #time { grid-column: span 7; }
  #endings { grid-column: span 5; }
  #most, #latency, #functions, #functions + #cards { grid-column: span 6; }
}

.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 7px 16px 7px 0; text-align: left; }
th { color: var(--muted); font-size: 12px; font-weight: 500; white-space: nowrap; }
td { border-top: 1px solid var(--line); }
td.number, summary .number { font-variant-numeric: tabular-nums; }
th:last-child, td:last-child { padding-right: 0; }
td > code:not(.nowrap) { display: inline-block; min-width: 180px; }
#gates td:nth-child(3) { width: 22%; min-width: 140px; }
#gates td:last-child { min-width: 220px; }
#gates tr > :last-child { padding-left: 12px; }

.complied { --colour: var(--green); }
.changedCourse { --colour: var(--teal); }
.warn, .fail { --colour: var(--amber); }
.gotPast, .deny { --colour: var(--red); }
.noFurther, .others, .off { --colour: var(--grey); }
.released, .unlock { --colour: var(--violet); }
${[0, 1, 2, 3, 4].map((index) => `.series-${index} { --colour: var(--series-${index}); }`).join('\n')}
.allow { color: var(--green); }
.deny { color: var(--red); }
.warn, .fail { color: var(--amber-text); }
.unlock { color: var(--violet); }
.attempt, .off { color: var(--muted); }
.swatch { display: inline-block; flex: none; width: 10px; height: 10px; margin-right: 7px; border-radius: 3px; background: var(--colour); }
.swatch { forced-color-adjust: none; print-color-adjust: exact; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; margin-bottom: 12px; color: var(--muted); font-size: 12.5px; }

svg { display: block; width: 100%; }
rect { fill: var(--colour, var(--line)); }
.bar { height: 12px; border-radius: 3px; }
#endings .bar { height: 18px; margin-block: 16px; border-radius: 5px; }
.plot { padding: 0 8px 0 44px; }
.plot svg { overflow: visible; }
.plot line { stroke: var(--line); }
.plot text { fill: var(--muted); font-size: 11.5px; }
.strip { height: 16px; overflow: visible; }
.strip line { stroke: var(--colour); stroke-width: 3; }
.endings { display: grid; gap: 9px; margin: 0; }
.endings dt { display: flex; align-items: center; font-weight: 600; }
.endings dt b { margin-left: auto; }
.endings dt .number { width: 48px; color: var(--muted); font-weight: 400; }
.endings dd { margin-left: 17px; color: var(--muted); font-size: 12.5px; }

summary { cursor: pointer; }
.figures > summary { padding-top: 10px; color: var(--link); font-size: 13px; }
.group { padding-block: 9px; border-top: 1px solid var(--line); }
.group b { float: right; }
p.group { padding-left: 15px; color: var(--muted); }
.group > .scroll, .group > .hint { margin-left: 15px; }
.session { border-top: 1px solid var(--line); }
.session > summary { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 14px; padding: 8px 6px; font-size: 13px; }
.session > summary::before { content: ""; border: 4px solid transparent; border-left: 6px solid var(--muted); border-right: 0; }
.session[open] > summary::before { rotate: 90deg; }
.session > summary:hover, .session[open] > summary { background: var(--soft); }
.session > summary > * { min-width: 68px; }
.session > summary > code { width: 120px; }
.session > summary > span:nth-of-type(2) { width: 124px; }
.session .strip { flex: 1 1 200px; margin-left: 10px; }
.session > .scroll, .session > .hint { margin: 8px 0 12px 26px; }
.timeline td { padding-block: 4px; font-size: 13px; vertical-align: baseline; white-space: nowrap; }
.timeline td:last-child { width: 100%; white-space: normal; }
.timeline td:first-child { color: var(--muted); }
.timeline .gap td { font-style: italic; }
@media print { body { background: none; } section { break-inside: avoid; } }
`;
