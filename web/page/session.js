// Keeps the visitor's work through reloads, Back and Forward.
//
// Each puzzle, view and report that is opened gets an entry in the browser's history. The entry
// holds the key of a snapshot in storage, which follows every change. Its address holds only what
// is worth sharing: the board where play began.

/** @import { Snapshot } from "./snapshot.js" */
import { DouseError } from "../module/error.js";
import { byId, onClick } from "./dom.js";
import { explain, warningsOf } from "./errors.js";
import { _ } from "./language.js";
import { LinkError, readLink, writeLink } from "./link.js";
import { announce, notify } from "./notice.js";
import { readSnapshot, takeSnapshot } from "./snapshot.js";
import { inOrder, moveTo, open, state, update, watchFor } from "./state.js";
import { droppedKey, keep, leaveAddress, newKey, recall, recentKeys } from "./storage.js";

const WELCOME = { board: ["01010", "11011", "01110", "11011", "01010"] };
/** The installed page starts here, and carries on with the last work. */
const RESUME = "#resume";
/** Browsers refuse very frequent changes of address, as a drag would make. */
const DELAY_MS = 300;

/** Of the present entry. */
let key = newKey();
/** What it was made for. A change to this makes the next one. */
let subject = "";
/** How many moves through history are still being shown. Nothing is saved meanwhile. */
let arriving = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

export async function startSession() {
  if (!(await restore()) && !(await followLink())) await open(WELCOME);
  // The key is a new one even after a reload, since a duplicated tab has the old one too.
  history.replaceState({ key }, "");
  subject = subjectNow();
  watchFor(() => {
    const { now, view, tool, hidden, report } = state;
    return [now, now.answer, now.nearest, now.origin?.answer, view, tool, hidden, report];
  }, save);
  addEventListener("popstate", arrive);
  onClick("share", share);
}

/** @param {string} fragment */
export async function openLink(fragment) {
  const { json, hidden } = await readLink(fragment);
  await open(json, {}, { hidden });
  const { layout } = state.now;
  if (layout.warnings) notify(() => warningsOf(layout).join("\n"), "warning");
}

function subjectNow() {
  return `${state.view} ${state.view === "solve" ? state.opened : state.report?.key}`;
}

function save() {
  if (arriving > 0) return;
  const [before, now] = [subject, subjectNow()];
  subject = now;
  // The first report fills the empty view, which is nothing to go back to.
  if (before !== now && !(before === "levels undefined" && state.view === "levels")) {
    key = newKey();
    history.pushState({ key }, "");
  }
  keep(key, takeSnapshot(), state.report ? [state.report.key] : []);
  clearTimeout(timer);
  timer = setTimeout(writeAddress, DELAY_MS);
}

async function restore() {
  const resumed = location.hash === RESUME ? recentKeys()[0] : droppedKey();
  /** @type {Snapshot | undefined} */
  const snapshot = recall(history.state?.key ?? resumed);
  const changes = snapshot && (await readSnapshot(snapshot).catch(() => undefined));
  if (changes) update({ ...changes, report: recall(snapshot.report) });
  return changes !== undefined;
}

/** Shows the entry that Back, Forward or a link led to. What was on screen stays within Undo. */
async function arrive() {
  clearTimeout(timer);
  key = history.state?.key ?? newKey();
  history.replaceState({ key }, "");
  /** @type {Snapshot | undefined} */
  const snapshot = recall(key);
  arriving++;
  try {
    if (!snapshot) await followLink();
    else if (snapshot.view === "levels")
      update({ view: "levels", report: recall(snapshot.report) ?? state.report });
    else await inOrder(() => returnTo(snapshot));
  } finally {
    arriving--;
    subject = subjectNow();
    save();
  }
}

/** @param {Snapshot} snapshot */
async function returnTo(snapshot) {
  const { now, view, tool, hidden } = await readSnapshot(snapshot);
  const same = JSON.stringify(now.layout.puzzle) === JSON.stringify(state.now.layout.puzzle);
  if (same) update({ view, tool, hidden });
  else moveTo(now, { view, tool, hidden });
}

/** Opens the puzzle in the address, or says what is wrong with it. */
async function followLink() {
  if (!location.hash || location.hash === RESUME) return false;
  try {
    await openLink(location.hash);
    return true;
  } catch (error) {
    if (error instanceof DouseError && error.code === "load") throw error;
    const damaged = new LinkError("damaged");
    notify(() => `${error instanceof LinkError ? "" : explain(damaged)} ${explain(error)}`.trim());
    return false;
  }
}

async function writeAddress() {
  const entry = key;
  const fragment = await writeLink((state.now.origin ?? state.now).layout.puzzle, state.hidden);
  if (entry !== key || fragment === location.hash) return;
  leaveAddress(key);
  history.replaceState({ key }, "", fragment);
}

async function share() {
  const link = writeAddress().then(() => new Blob([location.href], { type: "text/plain" }));
  try {
    // Safari lets a page copy only during the click itself, but takes a promise of the text.
    if ("ClipboardItem" in window)
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": link })]);
    else await navigator.clipboard.writeText(await (await link).text());
  } catch {
    notify(() => _("The browser would not copy the link. Copy it from the address bar."));
    return;
  }
  announce(_("Copied"));
  byId("share").textContent = _("Copied");
  setTimeout(() => (byId("share").textContent = _("Copy link")), 2000);
}
