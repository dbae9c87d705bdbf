// Nothing that the visitor did is lost: to a reload, to Back, or to another change.

import assert from "node:assert/strict";
import { betterAnswer, betterNearest } from "../../../web/page/solution.js";
import { test } from "node:test";
import {
  becomes,
  boardOf,
  cell,
  choose,
  click,
  follow,
  linkTo,
  lists,
  load,
  numberIn,
  pageTest,
  paste,
  says,
  setNumber,
  shows,
  WELCOME,
} from "./browser.js";

pageTest("a game outlasts a reload, and its link is the board where it began", async (page) => {
  await page.check("#hide");
  await says(page, "#answer-title", "Par 8");
  for (const column of [1, 2, 3]) await cell(page, 3, column).click();
  await says(page, "#score", "Used so far: 3");
  const played = await boardOf(page);

  await page.reload();
  await says(page, "#answer-title", "Par 8");
  await says(page, "#score", "Used so far: 3");
  await shows(page, played);
  await click(page, "Undo");
  await says(page, "#score", "Used so far: 2");
  await click(page, "Copy link");
  await says(page, "#share", "Copied");
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  await click(page, "Restart");
  await shows(page, WELCOME);
  await click(page, "Undo");
  await says(page, "#score", "Used so far: 2");

  // The installed page starts here.
  await load(page, "#resume");
  await says(page, "#score", "Used so far: 2");
  await load(page, hash);
  await shows(page, WELCOME);
  await says(page, "#score", "Used so far: 0");
});

pageTest("Back, Forward and reloads keep a pack and the level in play", async (page) => {
  const cards = () => page.locator("#level-list button:visible").count();
  await choose(page, "Levels");
  await page.fill("#number", "3");
  await click(page, "Generate");
  await becomes(cards, 3);
  await page.reload();
  await becomes(cards, 3);
  assert.equal(await page.inputValue("#number"), "3");

  await page.getByRole("button", { name: /Level 2/ }).click();
  await says(page, "#answer-title", "6 presses");
  await click(page, "Step");
  await says(page, "#answer-title", "5 presses");
  await page.reload();
  await says(page, "#answer-title", "5 presses");
  await page.goBack();
  await becomes(cards, 3);
  await page.goForward();
  await becomes(cards, 0);
  await says(page, "#score", "Used so far: 1 · Par 6");
  await page.evaluate(() => history.go(-2));
  await shows(page, WELCOME);
  await choose(page, "Levels");
  await becomes(cards, 3);
});

pageTest("a reload that overlaps a change of address keeps the work", async (page) => {
  await becomes(async () => page.url(), /#v1=/);
  const former = page.url();
  await click(page, "Step");
  await says(page, "#answer-title", "7 presses");
  await page.check("#hide");
  await becomes(async () => page.url() === former, false);
  // This is what Chromium is left with, when the two overlap.
  await page.evaluate((address) => history.replaceState(null, "", address), former);
  await page.reload();
  await says(page, "#score", /Used so far: 1/);
});

pageTest(
  "a wiring outlasts a visit to Grid, and any of its parts can be removed",
  async (page) => {
    await choose(page, "Grid");
    await shows(page, "00000/00000/00000/00000/00000");
    await page.reload();
    await choose(page, "Any wiring");
    await lists(page, ["y", "z"]);
    await click(page, "Remove switch x");
    await click(page, "Remove light a");
    await shows(page, "10");
    await lists(page, ["y", "z"]);
    await click(page, "Remove light c");
    await becomes(() => page.locator("#wiring-table :checked").count(), 1);
    await lists(page, ["y"]);
  },
  {
    fragment: linkTo({
      lights: ["a", "b", "c"],
      switches: [[0], [1, 2], [2]],
      switch_names: ["x", "y", "z"],
      start: [0, 1, 0],
    }),
  },
);

pageTest(
  "a hole gives back the cell that it took, and a new size keeps the locks",
  async (page) => {
    await choose(page, "Holes");
    await cell(page, 2, 2).click();
    await shows(page, "00/0#");
    await page.reload();
    await cell(page, 2, 2).click();
    await shows(page, "00/01");
    await choose(page, "Goal");
    await shows(page, "10/00");
    await becomes(() => cell(page, 2, 2).getAttribute("aria-label"), /locked, costs 4/);

    await follow(page, linkTo({ board: "10/01", rule: "lines", locked: [0, 1, 0, 1] }));
    await shows(page, "10/01");
    await setNumber(page, "rows", 3);
    await setNumber(page, "columns", 3);
    await shows(page, "100/010/000");
    assert.deepEqual(await page.locator(".switch.locked").allInnerTexts(), ["r2", "c2"]);
  },
  { fragment: linkTo({ board: "00/01", goal: "10/00", locked: "00/01", costs: "11/14" }) },
);

pageTest("a stopped search keeps its solution and bound, whatever comes next", async (page) => {
  const stop = async () => {
    await click(page, "Stop");
    await says(page, "#answer-badge", "Not proved fewest");
    return [await numberIn(page, "#answer-title"), await numberIn(page, "#answer-detail")];
  };
  // All 1, but for one press: without it, the first answer would be to press every cell.
  const light = (row, column) => (Math.abs(row - 5) + Math.abs(column - 5) < 2 ? 2 : 1);
  const board = Array.from({ length: 24 }, (_, row) =>
    Array.from({ length: 24 }, (_, column) => light(row, column)),
  );
  await paste(page, JSON.stringify({ board, wrap: true, states: 6 }));
  await says(page, "#answer-progress span", /[1-9]/);
  const [cost, bound] = await stop();
  await page.reload();
  await says(page, "#answer-title", `${cost} presses`);
  await click(page, "Search longer");
  const [later, laterBound] = await stop();
  assert.ok(later <= cost && laterBound >= bound);
  // Five more presses undo one that was not part of the answer.
  await page.locator(".cell:not(.press)").first().click();
  assert.ok((await stop())[0] <= later + 5);
});

test("a later search only ever improves on an earlier one", () => {
  const known = { verdict: "solved", cost: 9, lower_bound: 5, presses: [9] };
  assert.deepEqual(betterAnswer(known, { verdict: "unknown", lower_bound: 2 }), known);
  assert.equal(betterAnswer(known, { verdict: "unknown", lower_bound: 7 }).lower_bound, 7);
  assert.equal(betterAnswer(known, { verdict: "over-limit" }).verdict, "optimal");
  assert.deepEqual(betterAnswer(known, { ...known, cost: 8, lower_bound: 1, presses: [8] }), {
    ...known,
    cost: 8,
    presses: [8],
  });
  const near = { wrong: 6, lower_bound: 3, stopped: true };
  assert.deepEqual(betterNearest(near, { wrong: 8, lower_bound: 1, stopped: true }), near);
  assert.ok(!betterNearest(near, { wrong: 8, lower_bound: 6, stopped: true }).stopped);
});
