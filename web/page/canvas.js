// Boards painted on a canvas: the thumbnails of levels, and boards with too many cells for an
// element each.

/** @import { Layout } from "../module/types.js" */
/** @import { Look } from "./looks.js" */
import { element } from "./dom.js";
import { inRows, symbolsOf } from "./draft.js";
import { OFF, paletteOf, shadeOf } from "./palette.js";

const THUMBNAIL_PIXELS = 240;
/** Cells at least this wide have room for round corners and a digit. */
const LEGIBLE_PIXELS = 14;
const [INK, PALE_INK, WATER, ROSE] = ["#12202c", "#c3cbdb", "#5fe0f5", "#ffc2d4"];
/** @type {Record<string, string>} */
const MARK_COLOURS = { press: WATER, witness: ROSE, locked: PALE_INK };

/** Tiny cells are written straight into pixels. A call to the canvas for each is ten times slower. */
class Pixels {
  #pen;
  #image;
  #words;
  /** @type {Record<string, number>} */
  #colours = {};

  /** @param {CanvasRenderingContext2D} pen */
  constructor(pen) {
    this.#pen = pen;
    this.#image = pen.createImageData(pen.canvas.width, pen.canvas.height);
    this.#words = new Uint32Array(this.#image.data.buffer);
  }

  /** @type {(colour: string, left: number, top: number, side: number) => void} */
  fillSquare(colour, left, top, side) {
    const word = (this.#colours[colour] ??= this.#wordOf(colour));
    const [words, { width }] = [this.#words, this.#image];
    for (let row = top; row < top + side; row++)
      for (let at = row * width + left, end = at + side; at < end; at++) words[at] = word;
  }

  show() {
    this.#pen.putImageData(this.#image, 0, 0);
  }

  /** @param {string} colour as #rrggbb */
  #wordOf(colour) {
    const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
  }
}

/**
 * @param {HTMLCanvasElement} canvas which is given the board's size
 * @param {Layout} layout
 * @param {Look[]} looks
 * @param {number} size of a cell, in pixels
 */
export function paintBoard(canvas, layout, looks, size) {
  const columns = Math.max(...layout.rows);
  Object.assign(canvas, { width: columns * size, height: layout.rows.length * size });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: size / 6 });
  pen.font = `bold ${size * 0.5}px sans-serif`;
  const palette = paletteOf(layout);
  const legible = size >= LEGIBLE_PIXELS;
  const rounding = layout.shape === "rectangle" ? 0.18 : 0.5;
  const pixels = legible ? undefined : new Pixels(pen);
  /** @type {[number, number, boolean][]} */
  const frames = [];
  let [x, y] = [0, 0];

  /** @type {(colour: string, share: number, round: number) => void} */
  const square = (colour, share, round) => {
    const side = Math.round(size * share);
    const [left, top] = [x + ((size - side) >> 1), y + ((size - side) >> 1)];
    if (pixels) return pixels.fillSquare(colour, Math.floor(left), top, side);
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(left, top, side, side, side * round);
    pen.fill();
  };

  inRows(layout, looks).forEach((row, line) =>
    row.forEach(({ shade, face, marks, number }, column) => {
      if (shade === null) return;
      [x, y] = [(column + (columns - row.length) / 2) * size, line * size];
      square(palette[shade], 0.9, rounding);
      const mark = marks.filter((name) => name in MARK_COLOURS).pop();
      if (mark) {
        square(INK, 0.7, mark === "press" ? 0.5 : 0);
        square(MARK_COLOURS[mark], number ? 0.6 : 0.5, mark === "press" ? 0.5 : 0);
      }
      if (marks.includes("next") || marks.includes("suspect"))
        frames.push([x, y, marks.includes("next")]);
      const text = mark ? number : face;
      if (!legible || !text) return;
      pen.fillStyle = mark || palette[shade] !== OFF ? INK : PALE_INK;
      pen.fillText(text, x + size / 2, y + size * 0.53, size * 0.75);
    }),
  );
  pixels?.show();
  pen.strokeStyle = WATER;
  for (const [left, top, solid] of frames) {
    pen.setLineDash(solid ? [] : [size / 4]);
    pen.strokeRect(left, top, size, size);
  }
}

/** @param {Layout} layout */
export function thumbnail(layout) {
  const canvas = element("canvas", { "aria-hidden": "true" });
  const symbols = symbolsOf(layout);
  const looks = layout.lights.map(({ hole, value }) => ({
    shade: hole ? null : shadeOf(value),
    face: symbols?.[value] ?? (layout.modulus > 2 ? `${value}` : ""),
    marks: [],
    number: "",
  }));
  // A list is folded into rows.
  const side = Math.ceil(Math.sqrt(looks.length));
  const folded = Array(Math.ceil(looks.length / side)).fill(side);
  const rows = layout.shape === "list" ? folded : layout.rows;
  const size = Math.ceil(THUMBNAIL_PIXELS / Math.max(rows.length, ...rows));
  paintBoard(canvas, { ...layout, rows }, looks, size);
  return canvas;
}
