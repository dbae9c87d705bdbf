// The card that says what is true of the board, and offers what can be done about it.

/** @import { Position } from "./state.js" */
import { moveWords } from "./describe.js";
import { byId, element, enable, field, onClick, show } from "./dom.js";
import { flat } from "./draft.js";
import { _ } from "./language.js";
import { announce } from "./notice.js";
import { nextPress, step, useNearest } from "./play.js";
import { progressBar } from "./progress.js";
import { searchOn, stopSearch } from "./search.js";
import { isEditing, state, update, watch } from "./state.js";
import { scoreOf, verdictOf } from "./verdict.js";

const MOST_LISTED = 30;

export function startAnswer() {
  const drawProgress = progressBar("answer-progress", stopSearch);
  onClick("step", step);
  onClick("hint", () => update({ hinting: true }));
  onClick("use-nearest", useNearest);
  onClick("search-on", searchOn);
  onClick("done", () => {
    state.now.building = false;
    update({ tool: "play" });
  });
  field("hide").addEventListener("change", () => {
    state.now.building = false;
    state.now.helped ||= state.now.moves.length > 0;
    update({ hidden: field("hide").checked, hinting: false });
  });

  watch(() => {
    const { now, progress } = state;
    const waiting = !now.answer && !now.failure && !now.log;
    const card = byId("answer");
    const focused = card.contains(document.activeElement) ? document.activeElement : null;
    card.setAttribute("aria-busy", `${waiting}`);
    drawProgress(progress);
    // Most answers come within a frame or two, and the last one stays up until then.
    if (!waiting || progress) draw(now);
    if (focused instanceof HTMLElement && !focused.offsetParent) byId("answer-title").focus();
  });
}

/** @param {Position} position */
function draw(position) {
  const { kind, title, badge = "", detail } = verdictOf(position);
  const score = kind === "won" ? "" : scoreOf(position);
  const next = nextWords(position);
  byId("answer").dataset.kind = kind;
  byId("answer-title").textContent = title;
  byId("answer-badge").textContent = badge;
  byId("answer-detail").textContent = detail;
  byId("answer-next").textContent = next;
  drawPresses(position);
  byId("score").textContent = score;
  field("hide").checked = state.hidden;
  drawButtons(position, kind);
  announce(
    (!position.log && next) ||
      (kind === "searching" ? title : [title, badge, next, detail, score].join(" ")),
  );
}

/**
 * @param {Position} position
 * @param {string} kind
 */
function drawButtons(position, kind) {
  const { nearest, building, failure, log, layout } = position;
  const playable = kind !== "unsolvable" && kind !== "failed" && !log;
  const entering = isEditing() || building === true;
  show(byId("done"), playable && entering && kind !== "searching");
  for (const id of ["step", "hint"]) {
    show(byId(id), playable && !entering && kind !== "searching");
    enable(id, nextPress(position) !== undefined);
  }
  show(field("hide"), playable);
  show(byId("learn-next"), log !== undefined);
  show(byId("learn-blocked"), log?.next !== undefined && layout.stops);
  show(byId("use-nearest"), nearest?.closest !== undefined);
  byId("use-nearest").textContent = nearest?.stopped
    ? _("Use this solvable board")
    : _("Use the nearest solvable board");
  const stopped = /** @type {{ code?: string } | undefined} */ (failure)?.code === "stopped";
  show(byId("search-on"), kind === "solved" || stopped || nearest?.stopped === true);
}

/** @param {Position} position */
function nextWords(position) {
  if (position.log?.next) return _("Then set the lights as you see them now.");
  const next = nextPress(position);
  if (!next || isEditing()) return "";
  const words = moveWords(position.layout, next);
  if (state.hinting) return _("Hint: {0}.", words);
  return position.answer?.sequence && !state.hidden ? _("Next: {0}", words) : "";
}

/** @param {Position} position */
function drawPresses({ layout, answer, origin }) {
  const { presses, sequence } = (!state.hidden && answer) || {};
  /** @type {number[][]} */
  const runs = sequence ?? [];
  if (!sequence) flat(presses).forEach((times, index) => times !== 0 && runs.push([index, times]));
  const items = runs.slice(0, MOST_LISTED).map(([index, times]) => {
    const { name } = layout.switches[index];
    const short = times === 1 ? name : `${name} ×${times}`;
    return element("li", {}, sequence ? moveWords(layout, { index, times }) : short);
  });
  if (runs.length > MOST_LISTED)
    items.push(element("li", { class: "rest" }, _("and {0} more", runs.length - MOST_LISTED)));

  // The runs of a sequence keep their numbers as it is followed.
  const whole = origin?.answer?.sequence ?? runs;
  const followed =
    sequence && `${whole.slice(1 - runs.length || whole.length)}` === `${runs.slice(1)}`;
  const list = byId("answer-presses");
  list.className = sequence ? "runs" : "chips";
  list.setAttribute("start", `${followed ? whole.length - runs.length + 1 : 1}`);
  list.replaceChildren(...items);
}
