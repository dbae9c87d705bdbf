// The package as a user gets it: build/douse.tgz, installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { puzzleOf } from "../../web/page/draft.js";
import { command, commandText, listOf, randomPuzzle, ROOT, seeded } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "douse-"));
const installed = join(folder, "node_modules/douse");
after(() => rmSync(folder, { recursive: true }));

execFileSync("npm", [
  "install",
  "--offline",
  "--no-audit",
  "--silent",
  "--prefix",
  folder,
  join(ROOT, "build/douse.tgz"),
]);
writeFileSync(join(folder, "user.mjs"), 'export * from "douse";');
/** @type {typeof import("../../web/module/types.js")} */
const douse = await import(pathToFileURL(join(folder, "user.mjs")).href);

const FIRST_PROBLEM = { board: ["00111", "01011", "10001", "11010", "11100"], goal: "on" };
/** Too many solutions for any method to get through. */
const HOPELESS = { size: "159x159", fill: 1 };

const below = seeded(8);
const puzzles = listOf(300, () => randomPuzzle(below));
const asLines = (/** @type {unknown[]} */ values) =>
  values.map((value) => `${JSON.stringify(value)}\n`).join("");

test("the package is under 285 kB gzipped, and has the command's version", () => {
  const files = readdirSync(installed).filter((name) => name.endsWith(".js"));
  const sizes = files.map((name) => gzipSync(readFileSync(join(installed, name))).length);
  const size = sizes.reduce((total, bytes) => total + bytes);
  assert.ok(files.includes("binary.js"));
  assert.ok(size < 285_000, `${size} bytes`);
  const { version } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  assert.ok(commandText(["--version"]).includes(version));
});

test("the examples in the package's README and in the manual print what they say", () => {
  for (const page of [join(installed, "README.md"), join(ROOT, "docs/web.md")]) {
    const code = [...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```/gs)]
      .map(([, block]) => block)
      .join("");
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(
      ([, line]) => `${line}\n`,
    );
    writeFileSync(join(folder, "example.mjs"), code);
    assert.ok(promised.length > 0);
    assert.equal(
      execFileSync(process.execPath, [join(folder, "example.mjs")], { encoding: "utf8" }),
      promised.join(""),
    );
  }
});

test("solve agrees with the command on seeded puzzles", async () => {
  const expected = command(["solve"], asLines(puzzles));
  assert.deepEqual(await douse.solve(puzzles), expected);
  assert.deepEqual(
    new Set(expected.map(({ verdict }) => verdict)),
    new Set(["optimal", "unsolvable"]),
  );
  assert.deepEqual(
    await douse.solve(puzzles, { limit: 3, closest: true }),
    command(["solve", "--limit", "3", "--closest"], asLines(puzzles)),
  );
});

test("solve agrees with the command where the vector kernels search", async () => {
  const boards = ["19x19", "30x30", "39x39", "61x61"].map((size) => ({ size, fill: 1 }));
  const results = await douse.solve(boards);
  assert.deepEqual(
    results.map(({ cost }) => cost),
    [141, 376, 561, 1629],
  );
  assert.deepEqual(results, command(["solve"], asLines(boards)));
});

test("all lists every cheapest solution", async () => {
  const board = { size: "5x5", fill: 1 };
  const results = await douse.solve(board, { all: true });
  assert.equal(results.length, 4);
  assert.deepEqual(results, command(["solve", "--all"], asLines([board])));
});

test("analyze and count agree with the command", async () => {
  const some = puzzles.filter(({ states, lights }) => states === 2 || lights).slice(0, 25);
  assert.deepEqual(
    await Promise.all(some.map((puzzle) => douse.analyze(puzzle))),
    command(["analyze"], asLines(some)),
  );
  assert.deepEqual(
    await Promise.all(some.map((puzzle) => douse.count(puzzle))),
    command(["count"], asLines(some)),
  );
  assert.equal((await douse.count({ size: "5x5" })).distribution[15], "7350");
  const bulbs =
    "lights: 1000000000\nall -> 1..1000000000\neven -> 2..1000000000:2\nodd -> 1..1000000000:2\nthird -> 1..1000000000:3\n";
  assert.deepEqual(await douse.count(bulbs, { exactly: 10n ** 18n }), { reachable: "8" });
});

test("a seed gives the command's pack, and audit finds the faults put into it", async () => {
  const pack = await douse.generate({ size: "5x5" }, { par: "4..12", number: 20, seed: 7 });
  assert.deepEqual(
    pack,
    command(["generate", "--size", "5x5", "--par", "4..12", "--number", "20", "--seed", "7"], ""),
  );
  assert.equal((await douse.audit(pack)).summary.faulty, 0);

  const faulty = [
    pack[0],
    { ...pack[1], par: 99 },
    pack[0],
    { board: "10000/00000/00000/00000/00000" },
  ];
  const { levels, summary } = await douse.audit(asLines(faulty));
  assert.deepEqual(
    levels.map(({ problems }) => problems),
    [[], ["wrong-par"], ["duplicate"], ["unsolvable"]],
  );
  assert.deepEqual(levels, command(["audit"], asLines(faulty)));
  assert.equal(summary.faulty, 3);
});

test("text, files and rows are read as the command reads them", async () => {
  const rows = FIRST_PROBLEM.board;
  const forms = [
    rows.join("\r\n"),
    rows.join("/").replaceAll("1", "■").replaceAll("0", "□"),
    Buffer.from(`\ufeff${rows.join("\n")}`, "utf16le"),
    rows.map((row) => [...row].map(Number)),
  ];
  for (const form of forms) assert.equal((await douse.solve(form, { goal: "on" })).cost, 3);
  assert.equal((await douse.solve("a b\nb c\n", { graph: true })).cost, 1);
  assert.equal((await douse.read("11/11\n10/01\n")).length, 2);
  const name = '"<名>\\ \u{1f4a1}';
  assert.equal((await douse.solve({ ...FIRST_PROBLEM, name })).name, name);
});

test("JSON text means what it means to the command", async () => {
  const wiring = '{"lights":2,"switches":{"2":[0],"1":[1]},"start":[1,0],"costs":[5,7]}';
  const odd = String.raw`{"name":"a\"]:\\\u00e9" , "wrap" :false,"board":[[1e0,null],[-0,1.0]]}`;
  assert.equal((await douse.solve(wiring)).cost, 5);
  for (const text of [wiring, odd])
    assert.deepEqual([await douse.solve(text)], command(["solve"], text));

  const members = ['"board":"0"', '"bo\\u0061rd":"1"', '"name":"\\u0000"', '"name":"\\ud800"'];
  for (const member of [...members, '"par":1e999']) {
    const text = `{"board":"1",\n${member}}`;
    assert.throws(() => command(["solve"], text), /not valid JSON/);
    await assert.rejects(douse.solve(text), { id: "json-syntax", line: 2 });
  }
});

test("press takes names, or the presses of a result", async () => {
  const [expected] = await douse.read("01111/11001/11001/10100/11011");
  assert.deepEqual(await douse.press("10111/01101/10111/10000/11011", "1,1 3,3"), expected);
  for (const puzzle of puzzles.slice(0, 60)) {
    const { presses } = await douse.solve(puzzle);
    if (presses) assert.equal((await douse.solve(await douse.press(puzzle, presses))).cost, 0);
  }
});

test("every game can be laid out", async () => {
  const games = await douse.games();
  assert.ok(games.length >= 8);
  for (const { name } of games.filter(({ example }) => !example)) {
    const [{ rows, lights }] = await douse.inspect({ game: name });
    assert.equal(
      rows.reduce((total, length) => total + length),
      lights.length,
    );
  }
});

test("onProgress stops a search, which keeps its best solution and its bound", async () => {
  const result = await douse.solve(HOPELESS, { onProgress: ({ best }) => best !== null });
  assert.equal(result.verdict, "solved");
  assert.ok(result.stopped && Number(result.lower_bound) < Number(result.cost));
  assert.equal((await douse.solve(await douse.press(HOPELESS, result.presses ?? []))).cost, 0);
  assert.equal((await douse.solve(HOPELESS, { "time-limit": 0.1 })).verdict, "solved");
});

test("an exception from onProgress comes through, and other calls still work", async () => {
  const onProgress = () => assert.fail("from the callback");
  const [thrown, next] = [douse.solve(HOPELESS, { onProgress }), douse.solve(FIRST_PROBLEM)];
  await assert.rejects(thrown, /from the callback/);
  assert.equal((await next).cost, 3);
});

test("too few boards is an error that keeps those which exist", async () => {
  const error = await douse
    .generate({ size: "5x5" }, { par: 1, number: 9 })
    .catch((fault) => fault);
  assert.ok(error instanceof douse.DouseError);
  assert.equal(error.code, "too-few");
  assert.equal(error.results.length, 6);
});

test("bad input is explained", async () => {
  const solve = /** @type {(input: unknown, options?: unknown) => Promise<unknown>} */ (
    douse.solve
  );
  /** @type {[() => Promise<unknown>, RegExp][]} */
  const cases = [
    [() => solve("101\n01\n110\n"), /^line 2: /],
    [() => solve("XO/OX"), /--on/],
    [() => solve('{"board": ["01"],\n"goal" "on"}'), /not valid JSON/],
    [() => solve({ bord: ["01"] }), /board/],
    [() => solve({ board: [[0, NaN]] }), /NaN/],
    [() => solve({ board: [[0, undefined]] }), /undefined/],
    [() => solve({ lights: 3n }), /3n/],
    [() => solve("01/10", { goal: "on\0x" }), /zero character/],
    [() => douse.press("00/00", "1,1\0 2,2"), /zero character/],
    [() => solve("01/10\n11/00\n"), /^line 2: a second puzzle/],
    [() => solve(""), /no puzzle|empty/],
    [() => solve(undefined), /give a puzzle/],
    [() => solve(FIRST_PROBLEM, "on"), /options must be an object/],
    [() => solve(FIRST_PROBLEM, { timeLimit: 1 }), /time-limit/],
    [() => solve(FIRST_PROBLEM, { limit: -1 }), /limit/],
    [() => solve(FIRST_PROBLEM, { limit: [] }), /limit takes text/],
    [() => solve(`{"board": ${"[".repeat(1e5)}${"]".repeat(1e5)}}`), /./],
    [() => douse.press(FIRST_PROBLEM, [1, 0]), /25 switches/],
    [() => douse.press(FIRST_PROBLEM, [0.5]), /whole numbers/],
    [() => douse.press({ board: ["01"], locked: ["10"] }, [1, 0]), /1,1 cannot be pressed/],
    [() => douse.inspect({ size: "200x200" }), /too large to draw/],
  ];
  for (const [call, message] of cases)
    await assert.rejects(call, { name: "DouseError", code: "bad-input", message });
  await assert.rejects(douse.count({ size: "30x30" }), { code: "no-memory" });
});

test("messages are worded as the command's are", async () => {
  /** @type {["solve" | "count", string, string][]} */
  const cases = [
    ["solve", "101\n01\n110\n", "1G"],
    ["solve", "lights: left right\nleft -> rihgt\n", "1G"],
    ["solve", `lights: a\n${"b".repeat(99)}: 1\na -> a\n`, "1G"],
    ["solve", '{"lights": 2, "switches": [[-3]]}', "1G"],
    ["solve", '{"size": "2x2", "costs": 9007199254740991}', "1G"],
    ["count", '{"size": "30x30"}', "1500M"],
    ["count", '{"size": "8x8", "wrap": true, "states": 3}', "100M"],
  ];
  for (const [name, input, memory] of cases) {
    const { message } = await douse[name](input, { memory }).catch((fault) => fault);
    const reason = message.replace(/^line \d+: /, "");
    const printed = await Promise.resolve()
      .then(() => commandText([name, "--memory", memory], input))
      .catch(String);
    assert.equal(printed.trim().slice(-reason.length), reason);
  }
});

test("the page writes every puzzle back as the one that it was given", async () => {
  const goals = [() => (below(3) ? "=" : null), () => (below(3) ? below(2) : null), () => 1];
  const patterned = puzzles.slice(0, 90).map((puzzle, index) => {
    const goal = goals[index % goals.length];
    return { ...puzzle, goal: puzzle.board?.map((row) => row.map(goal)) ?? puzzle.start.map(goal) };
  });
  const switches = [[0, 1], [[2, 2]], [3]];
  const others = [
    { board: "10/01", states: 3, switches, switch_names: ["a", "b", "c"] },
    { board: "10/01", switches: [...switches, [0]], lights: ["n", "e", "s", "w"] },
    { lights: ["n", "e", "s", "w"], states: [2, 3, 4, 6], switches, locked: [0, 1, 0] },
    { board: "12/34", symbols: "1234", goal: "all=3", costs: "12/30" },
    { board: "101/010", rule: "lines", costs: [1, 2, 3, 4, 5], locked: [0, 0, 0, 1, 0] },
    {
      board: [
        [0, null],
        [2, 1],
      ],
      states: [
        [2, null],
        [3, 4],
      ],
    },
    ...(await douse.games()).flatMap(({ name, example }) => (example ? [] : { game: name })),
  ];
  const meaning = ({ puzzle, ...rest }) => ({ ...rest, symbols: [], moves: puzzle.switches });
  for (const puzzle of [...puzzles, ...patterned, ...others]) {
    const [layout] = await douse.inspect(puzzle);
    const [again] = await douse.inspect(puzzleOf(layout));
    assert.deepEqual(meaning(again), meaning(layout), JSON.stringify(puzzle));
  }
});
