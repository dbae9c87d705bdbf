// How each light and switch appears, to the eye and to a screen reader. Nothing is told by colour
// alone: lit cells are far brighter, other values are written out, and each mark has its own shape.

/** @import { Layout } from "../module/types.js" */
import { pressWords, spokenName } from "./describe.js";
import { flat, symbolsOf, writtenIn } from "./draft.js";
import { _, listOf } from "./language.js";
import { shadeOf } from "./palette.js";
import { nextPress } from "./play.js";
import { isEditing, state } from "./state.js";

/**
 * @typedef {object} Look how a cell appears
 * @property {number | null} shade its place in the palette, or null for a hole
 * @property {string} face its value, where that is written out
 * @property {string[]} marks of "locked", "press", "next", "witness" and "suspect"
 * @property {string} number on its mark
 *
 * @typedef {ReturnType<typeof marksNow>} Marks
 */

/** What the answer puts on the board. Drops ask for a tap, so none shows while a tap would paint. */
export function marksNow() {
  const { now, hidden, hinting, tool } = state;
  const shown = tool === "goal" ? undefined : now.answer;
  // Of a sequence, only the next run may be pressed.
  const inTurn = shown?.sequence !== undefined;
  const next = (hinting || (inTurn && !hidden)) && !isEditing() ? nextPress(now) : undefined;
  const presses = hidden || inTurn || isEditing() ? [] : flat(shown?.presses);
  if (next && (hidden || inTurn)) presses[next.index] = next.times;
  return {
    ofGoal: tool === "goal",
    symbols: symbolsOf(now.layout),
    presses,
    next: next?.index,
    witness: flat(shown?.witness),
    weighted: shown?.modulus !== 2 || now.layout.modulus !== 2,
    nearest: flat(shown && now.nearest?.closest),
  };
}

/**
 * @param {Layout} layout
 * @param {number} index
 * @param {Marks} marks
 * @returns {Look}
 */
export function lightLook(layout, index, marks) {
  const light = layout.lights[index];
  if (light.hole) return { shade: null, face: "", marks: [], number: "" };
  const value = marks.ofGoal ? light.goal : light.value;
  const isValue = typeof value === "number";
  const written = !isValue || layout.modulus > 2 || marks.symbols;
  const pressed = layout.presses_on_board ? switchLook(layout, index, marks) : undefined;
  const look = {
    shade: shadeOf(isValue ? value : 0),
    face: written ? `${writtenIn(marks.symbols, value) ?? "?"}` : "",
    marks: pressed?.marks ?? [],
    number: pressed?.number ?? "",
  };
  if (marks.witness[index]) {
    look.marks.push("witness");
    look.number = marks.weighted ? `${marks.witness[index]}` : "";
  }
  if ((marks.nearest[index] ?? value) !== value) look.marks.push("suspect");
  return look;
}

/**
 * @param {Layout} layout
 * @param {number} index
 * @param {Marks} marks
 */
export function switchLook(layout, index, { presses, next }) {
  const times = presses[index] ?? 0;
  const marks = [];
  if (layout.switches[index].locked) marks.push("locked");
  if (times !== 0) marks.push("press");
  if (index === next) marks.push("next");
  return { marks, number: times < 0 || (times > 0 && layout.modulus > 2) ? `${times}` : "" };
}

/**
 * @param {Layout} layout
 * @param {number} index
 * @param {Marks} marks
 */
export function lightLabel(layout, index, marks) {
  const { name, hole, goal } = layout.lights[index];
  if (hole) return listOf([spokenName(layout, name), _("hole")]);
  const look = lightLook(layout, index, marks);
  const said = [spokenName(layout, name), look.face || (look.shade ? _("on") : _("off"))];
  if (marks.ofGoal && typeof goal !== "number")
    said[1] = goal === null ? _("any value") : _("All alike");
  if (layout.presses_on_board) said.push(...switchNotes(layout, index, marks));
  if (look.marks.includes("witness"))
    said.push(look.number ? _("marked with weight {0}", look.number) : _("marked"));
  if (look.marks.includes("suspect")) said.push(_("change to make solvable"));
  return listOf(said);
}

/**
 * @param {Layout} layout
 * @param {number} index
 * @param {Marks} marks
 */
export function switchNotes(layout, index, { presses }) {
  const { locked, cost } = layout.switches[index];
  return [
    locked && _("locked"),
    cost !== 1 && _("costs {0}", cost),
    Boolean(presses[index]) && pressWords(presses[index]),
  ].filter((note) => note !== false);
}

/**
 * About how many Latin letters wide a text is, so that its cell can make room.
 * @param {string} text
 */
export function widthOf(text) {
  return [...text].reduce((width, letter) => width + (/[\0-\u052f]/.test(letter) ? 1 : 1.6), 0);
}
