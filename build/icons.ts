import fs from 'node:fs'
import { Resvg } from '@resvg/resvg-js'
import { resourceFile } from '../src/services/installation.ts'

// Draws resources/icons: three columns, with a pulse under the shortest. Run it after a change: npx tsx build/icons.ts

const COLOURS = { idle: '#7c8190', working: '#22b07d', 'needs-you': '#f59e0b', review: '#8b7cf6' }
type TrayState = Exclude<keyof typeof COLOURS, 'review'>

const svg = (size: number, body: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}">${body}</svg>`

const bar = (x: number, y: number, width: number, height: number, radius = width / 2): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}"/>`

const APP = svg(
  128,
  `<linearGradient id="tile" x2="0" y2="1"><stop stop-color="#6d6af8"/><stop offset="1" stop-color="#4338ca"/></linearGradient>
  <g fill="url(#tile)">${bar(8, 8, 112, 112, 26)}</g>
  <g fill="#fff">${bar(28, 30, 18, 68, 6)}<g opacity=".85">${bar(55, 30, 18, 42, 6)}</g><g opacity=".7">${bar(82, 30, 18, 26, 6)}</g></g>
  <g fill="#5eeab5"><circle cx="88" cy="86" r="17" opacity=".28"/><circle cx="88" cy="86" r="10"/></g>`,
)

/** Each state has a shape of its own, since macOS keeps none of the colour and not everyone sees it. */
const GLYPHS: Record<TrayState, string> = {
  idle: bar(3, 3, 2, 10) + bar(7, 3, 2, 7) + bar(11, 3, 2, 4),
  working: `${bar(3, 3, 2, 10) + bar(7, 3, 2, 5) + bar(11, 3, 2, 3)}<circle cx="10.75" cy="10.9" r="2.4"/>`,
  'needs-you': `${bar(6.8, 3, 2.4, 6.4)}<circle cx="8" cy="11.8" r="1.4"/>`,
}

const TILE = bar(0, 0, 16, 16, 4)

const tileIcon = (state: TrayState): string =>
  svg(16, `<g fill="${COLOURS[state]}">${TILE}</g><g fill="#fff">${GLYPHS[state]}</g>`)

/** Idle is the bare glyph; the others are cut out of a solid tile, which stands out in the menu bar. */
function templateIcon(state: TrayState): string {
  if (state === 'idle') return svg(16, `<g transform="translate(-2 -2) scale(1.25)">${GLYPHS.idle}</g>`)
  return svg(16, `<mask id="cut"><g fill="#fff">${TILE}</g>${GLYPHS[state]}</mask><g mask="url(#cut)">${TILE}</g>`)
}

function draw(name: string, picture: string, size: number): void {
  const png = new Resvg(picture, { fitTo: { mode: 'width', value: size } }).render().asPng()
  fs.writeFileSync(resourceFile('icons', `${name}.png`), png)
}

function drawAtBothDensities(name: string, picture: string, size: number): void {
  draw(name, picture, size)
  draw(`${name}@2x`, picture, 2 * size)
}

draw('app', APP, 512)
draw('window', APP, 128)
for (const state of Object.keys(GLYPHS) as TrayState[]) {
  drawAtBothDensities(`tray-${state}`, tileIcon(state), 32)
  drawAtBothDensities(`tray-${state}Template`, templateIcon(state), 16)
}
for (const [mark, colour] of Object.entries(COLOURS)) {
  drawAtBothDensities(`mark-${mark}`, svg(16, `<circle cx="8" cy="8" r="4" fill="${colour}"/>`), 16)
}
