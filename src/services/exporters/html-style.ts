/** The snapshot follows its reader's theme, and loads nothing. */
export const SNAPSHOT_STYLE = `
:root { color-scheme: light dark; --page: #f6f6f8; --card: #fff; --line: #e2e2e8; --text: #1b1b21; --soft: #5a5b67;
  --chip: #efeff3; --accent: #4a4dc9; --green: #11743f; --amber: #915700; --red: #c02a35; --purple: #8040c4 }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #111115; --card: #1c1c22; --line: #2e2e37; --text: #ececf1; --soft: #a4a5b2;
    --chip: #2a2a33; --accent: #a3a6ff; --green: #4fcb8b; --amber: #f0b14a; --red: #ff858a; --purple: #c79bff }
}
* { box-sizing: border-box }
body { max-width: 1180px; margin: 0 auto; padding: 48px 24px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, "Segoe UI", "PingFang SC", "Noto Sans CJK SC", sans-serif; overflow-wrap: anywhere }
h1, h2, h3, p, ul, dl, dd { margin: 0; padding: 0 }
ul { list-style: none }
header { display: flex; flex-wrap: wrap; gap: 16px 32px; align-items: end; justify-content: space-between }
h1 { font-size: 28px; line-height: 1.25; letter-spacing: -.02em }
header p, footer, dt, time, .num, .count { color: var(--soft); font-variant-numeric: tabular-nums }
dl { display: flex; gap: 32px }
dt { font-size: 12px }
dd { font-size: 24px; font-weight: 600; line-height: 1.2 }
h2 { margin: 40px 0 12px; font-size: 17px }
h3 { display: flex; gap: 8px; align-items: center; margin: 0 0 8px 2px; font-size: 13px }
h3::before { content: ""; flex: none; width: 8px; height: 8px; border-radius: 50%; background: var(--tone, var(--soft)) }
.count { font-weight: 400 }
.active { --tone: var(--green) } .urgent, .blocked { --tone: var(--red) } .review { --tone: var(--purple) }
.todo { --tone: var(--accent) } .intake { --tone: var(--amber) }
.columns { columns: 260px; column-gap: 16px }
.columns section { padding-bottom: 20px; break-inside: avoid }
.columns section.long { break-inside: auto }
h3 { break-after: avoid }
.card { padding: 10px 12px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; break-inside: avoid }
.columns .card { margin-bottom: 6px }
.shipped { overflow: hidden; border: 1px solid var(--line); border-radius: 10px }
.shipped .card { padding: 10px 16px; border-width: 1px 0 0; border-radius: 0 }
.shipped .card:first-child { border: 0 }
.face { display: flex; flex-wrap: wrap; gap: 4px 8px; align-items: baseline }
.title { flex: 1 1 100%; font-weight: 500 }
.shipped .title { flex-basis: 40% }
.num { margin-right: 6px; font-weight: 400 }
.shipped .num { display: inline-block; min-width: 3em }
.chip { padding: 0 6px; border-radius: 4px; background: var(--chip); color: var(--soft); font-size: 12px }
.critical { color: var(--red) } .mid { color: var(--amber) }
time { font-size: 12px }
summary { position: relative; padding-right: 18px; cursor: pointer; list-style: none }
summary::-webkit-details-marker { display: none }
summary::after { content: ""; position: absolute; top: 7px; right: 2px; width: 6px; height: 6px;
  border: solid var(--soft); border-width: 0 1.5px 1.5px 0; rotate: -45deg }
[open] > summary::after { top: 5px; rotate: 45deg }
.shipped div.face { padding-right: 18px }
.label { margin: 12px 0 2px; color: var(--soft); font-size: 12px; font-weight: 600 }
.prose { max-width: 80ch; white-space: pre-wrap }
.prose + .prose { margin-top: 8px }
.checks ul { margin-left: 20px }
.mark { display: inline-block; width: 20px; color: var(--soft) } .mark.on { color: var(--green) }
footer { margin-top: 40px; font-size: 12px }
@media print { body { padding: 0; background: none } summary::after { content: none } }
`
