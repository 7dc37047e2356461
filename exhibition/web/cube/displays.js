// This paints the 24 displays, each on a canvas of its own, from the lists of pictures that the server sends.

import { html } from '../dom.js';

/** @import { Display, Frame, Picture } from './types.js' */

const PIXELS = 240;

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
const blank = (width, height) =>
  /** @type {CanvasRenderingContext2D} */ (html('canvas', { width, height }).getContext('2d'));

/**
 * @param {Picture} picture
 * @returns {Promise<CanvasImageSource>}
 */
async function paintPicture({ width, height, png, background = '', shapes = [] }) {
  if (png) return createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
  const pen = Object.assign(blank(width, height), { fillStyle: background, lineCap: 'round', lineJoin: 'round' });
  pen.fillRect(0, 0, width, height);
  for (const { colour, width: lineWidth, points } of shapes) {
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth }).beginPath();
    const disc = points.length === 2;
    if (disc) pen.arc(points[0], points[1], lineWidth / 2, 0, 2 * Math.PI);
    else for (let at = 0; at < points.length; at += 2) pen.lineTo(points[at], points[at + 1]);
    if (disc || lineWidth === 0) pen.fill('evenodd');
    else pen.stroke();
  }
  return pen.canvas;
}

/** @param {() => void} onLate It is called when a display has changed after paint() has returned. */
export function displayPainter(onLate) {
  /** @type {Map<string, CanvasImageSource>} */
  let pictures = new Map();
  const screens = Array.from({ length: 24 }, () => ({ pen: blank(PIXELS, PIXELS), shows: '' }));

  /** @type {(screen: (typeof screens)[number], display: Display, under?: CanvasImageSource) => void} */
  function paintDisplay({ pen }, { fill, layers }, under) {
    Object.assign(pen, { fillStyle: fill }).fillRect(0, 0, PIXELS, PIXELS);
    if (under) pen.drawImage(under, 0, 0);
    for (const [id, x, y] of layers) {
      const picture = pictures.get(String(id));
      if (picture) pen.drawImage(picture, x, y);
    }
  }

  return {
    canvases: screens.map(({ pen }) => pen.canvas),
    /**
     * Takes all the pictures of a game, and forgets any others.
     * @param {Record<string, Picture>} wanted
     */
    async learn(wanted) {
      const painted = Object.entries(wanted).map(
        async ([id, picture]) => /** @type {const} */ ([id, pictures.get(id) ?? (await paintPicture(picture))]),
      );
      pictures = new Map(await Promise.all(painted));
    },
    /** @param {Frame} frame */
    knows: (frame) =>
      Object.values(frame.displays).every(({ layers }) => layers.every(([id]) => pictures.has(`${id}`))),
    /** @param {Frame} frame */
    paint(frame) {
      screens.forEach(async (screen, number) => {
        const display = frame.displays[number];
        const wanted = JSON.stringify(display);
        if (wanted === screen.shows) return;
        screen.shows = wanted;
        if (!display.under) return paintDisplay(screen, display);
        const under = await paintPicture(display.under);
        if (wanted !== screen.shows) return;
        paintDisplay(screen, display, under);
        onLate();
      });
    },
  };
}
