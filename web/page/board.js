// What the pointer and the keyboard do on the board. It knows nothing of puzzles beyond their shape.

/** @import { Layout } from "../module/types.js" */
/** @import { LabelOf } from "./cells.js" */
/** @import { Look } from "./looks.js" */
import { cellsFor, indexOf } from "./cells.js";
import { inRows } from "./draft.js";

/**
 * @callback Touch called when a cell is used
 * @param {number} index
 * @param {boolean} backwards
 * @returns {((index: number) => void) | void} what to call for the cells that a drag goes on to
 */

/** A finger that has moved this far is no longer tapping. */
const SWIPE_PIXELS = 12;
/** A quick hand skips cells, so a drag is followed in steps smaller than any cell. */
const STRIDE_PIXELS = 3;

export class Board {
  #root;
  #touch;
  #shape = "";
  #cells = /** @type {ReturnType<typeof cellsFor>} */ ({});
  /** The indices of each row's cells. @type {number[][]} */
  #rows = [];
  #selected = 0;
  /** Whether the pointer has painted since it went down, so that its click is spent. */
  #painted = false;
  /** Whether a touch paints, and so can be dragged. */
  paints = false;

  /**
   * @param {HTMLElement} root
   * @param {Touch} touch
   */
  constructor(root, touch) {
    this.#root = root;
    this.#touch = touch;
    root.addEventListener("pointerdown", (event) => this.#drag(event));
    root.addEventListener("click", (event) => {
      // Screen readers click without a pointer going down.
      if (!this.#painted || event.detail === 0) this.#use(event);
      this.#painted = false;
    });
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("focusin", ({ target }) => this.#select(indexOf(target) ?? 0));
  }

  /** @type {(layout: Layout, looks: Look[], labelOf: LabelOf) => void} */
  draw(layout, looks, labelOf) {
    const shape = `${layout.shape} ${layout.rows}`;
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#cells = cellsFor(this.#root, layout);
      this.#rows = inRows(layout, [...layout.lights.keys()]);
      this.#select(0);
    }
    this.#root.classList.toggle("paints", this.paints);
    this.#cells.draw(layout, looks, labelOf);
  }

  /** @param {number} index */
  #select(index) {
    this.#selected = index;
    return this.#cells.select(index);
  }

  /** @param {MouseEvent} event */
  #use({ target, clientX, clientY, shiftKey }) {
    const index = indexOf(target) ?? this.#cells.indexAt(clientX, clientY);
    return index === undefined ? undefined : this.#touch(index, shiftKey);
  }

  /**
   * A mouse paints as it goes down. A finger may mean to scroll, so it paints only with a tap, or
   * once it has moved sideways.
   * @param {PointerEvent} down
   */
  #drag(down) {
    this.#painted = false;
    if (!this.paints || down.button !== 0 || !down.isPrimary) return;
    /** @type {ReturnType<Touch>} */
    let reach;
    const begin = () => {
      this.#painted = true;
      reach = this.#use(down);
    };
    if (down.pointerType === "mouse") begin();
    // Where the board itself scrolls sideways, every swipe is for scrolling.
    else if (this.#root.offsetWidth > Number(this.#root.parentElement?.clientWidth)) return;

    let from = down;
    const follow = (/** @type {PointerEvent} */ to) => {
      const [across, along] = [to.clientX - from.clientX, to.clientY - from.clientY];
      if (!this.#painted && Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(along))) begin();
      if (!reach) return;
      const steps = Math.ceil(Math.hypot(across, along) / STRIDE_PIXELS);
      for (let i = 1; i <= steps; i++) {
        const [x, y] = [from.clientX + (across * i) / steps, from.clientY + (along * i) / steps];
        const index = this.#cells.indexAt(x, y);
        if (index !== undefined) reach(index);
      }
      from = to;
    };
    const drag = new AbortController();
    addEventListener("pointermove", follow, { signal: drag.signal });
    // Chromium would take a quick drag for a fling, and spend the next tap on stopping it.
    this.#root.addEventListener("touchmove", (move) => this.#painted && move.preventDefault(), {
      signal: drag.signal,
    });
    addEventListener("pointerup", () => drag.abort(), { signal: drag.signal });
    addEventListener("pointercancel", () => drag.abort(), { signal: drag.signal });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const target = this.#neighbour(event.key);
    if (target !== undefined) {
      const cell = this.#select(target);
      cell.focus();
      cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") {
      this.#touch(this.#selected, event.shiftKey);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * The cell that a key leads to.
   * @param {string} key
   */
  #neighbour(key) {
    const row = this.#rows.findIndex((cells) => cells.includes(this.#selected));
    const cells = this.#rows[row];
    const column = this.#selected - cells[0];
    const within = (/** @type {number[]} */ line, /** @type {number} */ place) =>
      line[Math.max(0, Math.min(line.length - 1, place))];
    // Rows are centred on each other.
    const above = (line = cells) =>
      within(line, column + Math.trunc((line.length - cells.length) / 2));
    return {
      ArrowLeft: within(cells, column - 1),
      ArrowRight: within(cells, column + 1),
      ArrowUp: above(this.#rows[row - 1]),
      ArrowDown: above(this.#rows[row + 1]),
      Home: cells[0],
      End: within(cells, Infinity),
    }[key];
  }
}
