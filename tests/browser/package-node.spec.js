import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { NEEDS_TABLE, examples, expectFitToPublish, test } from "./package-support.js";
import { KNOWN } from "./site-support.js";

const W3 = "6.c./.5.0/89../12d.:e";

// Each test also shows that Node.js exits by itself, and only once the work is done.
test.describe("the npm package in Node.js", { tag: "@package" }, () => {
  test("it is fit to publish", ({ project }) => expectFitToPublish(project.package));

  test("every known value is right", async ({ project }) => {
    const found = await project.evaluate(async ({ Engine }, known) => {
      const engines = { classic: await Engine.load(), squares: await Engine.load({ rules: "squares" }) };
      // Node.js would warn if each request added a listener to it.
      const { signal } = new AbortController();
      const solve = async ({ rules, position }) => (await engines[rules].analyze(position, { signal })).value;
      return Promise.all(known.map(async (row) => ({ ...row, value: await solve(row) })));
    }, KNOWN);
    expect(KNOWN.length).toBeGreaterThan(2000);
    expect(found).toEqual(KNOWN);
  });

  test("the manual's examples print what they say", async ({ project }) => {
    const code = examples("js").join("\n");
    project.write({ "example.mjs": code });
    const promised = [...code.matchAll(/\/\/ → (.*\n)/g)].map(([, line]) => line);
    expect(promised.length).toBeGreaterThan(5);
    expect(await project.run("node", "example.mjs")).toBe(promised.join(""));
  });

  test("bad input rejects with the protocol's code, and the engine goes on", async ({ project }) => {
    const outcomes = await project.evaluate(async ({ Engine, EngineError }, position) => {
      const [engine, squares] = [await Engine.load(), await Engine.load({ rules: "advanced" })];
      const [board, loop] = [Array(16).fill(null), {}];
      const calls = [
        ["bad_position", () => engine.analyze("0123/4567/....")],
        ["bad_position", () => engine.prove("00../..../..../....")],
        ["bad_move", () => engine.game(":0 z9:1")],
        ["illegal_move", () => engine.review(":0 a1:0")],
        ["bad_rules", () => Engine.load({ rules: "chess" })],
        ["bad_rules", () => squares.analyze(`${position} # classic rules`)],
        ["bad_agent", () => engine.move(position, { agent: "exec:true" })],
        ["game_over", () => engine.move("0123/..../..../....")],
        ["too_long", () => engine.analyze(".".repeat(70_000))],
        ["bad_request", () => engine.analyze()],
        ["bad_request", () => engine.analyze(7)],
        ["bad_request", () => engine.analyze(board.with(3, NaN))],
        ["bad_request", () => engine.analyze({ board, hand: () => 3 })],
        ["bad_request", () => engine.analyze(Object.assign(loop, { loop }))],
        ["bad_request", () => engine.analyze(position, { rule: "squares" })],
        ["bad_request", () => engine.analyze(position, AbortSignal.abort())],
        ["bad_request", () => engine.analyze(position, { signal: new AbortController() })],
        ["bad_request", () => engine.analyze(position, { abortSignal: AbortSignal.abort() })],
        ["bad_request", () => engine.move(position, "greedy")],
        ["bad_request", () => engine.move(position, { time_ms: Infinity })],
        ["bad_request", () => engine.move(position, { seed: 1n })],
        ["bad_request", () => engine.puzzle({ placements: 2 })],
        ["bad_request", () => Engine.load("squares")],
        ["bad_request", () => Engine.load({ rule: "squares" })],
        ["one-based", () => engine.analyze([7, 0, 13, 0, 0, 6, 0, 1, 9, 10, 0, 0, 2, 3, 14, 0, 15])],
        ["W3", () => engine.analyze(Int8Array.of(6, -1, 12, -1, -1, 5, -1, 0, 8, 9, -1, -1, 1, 2, 13, -1, 14))],
        ["W3", () => engine.move(position, { time_ms: 60_000, rules: undefined, signal: null })],
        ["W0", () => squares.analyze("02../46../..../....", { rules: undefined })],
        ["W0", () => engine.analyze("02../46../..../.... # squares rules", null)],
      ];
      const refusal = (error) => (error instanceof EngineError ? (error.from ?? error.code) : String(error));
      const outcome = (call) => call().then(({ value }) => value, refusal);
      return Promise.all(calls.map(async ([expected, call]) => [String(call), expected, await outcome(call)]));
    }, W3);
    expect(outcomes.filter(([, expected, found]) => expected !== found)).toEqual([]);
  });

  test("a signal or `close` ends a search, and a board may change while it waits", async ({ project }) => {
    const events = await project.evaluate(async ({ Engine }, position) => {
      const [engine, controller] = [await Engine.load(), new AbortController()];
      const outcome = (call) => call.then(({ value }) => value).catch(({ message }) => message);
      const endless = (signal) => engine.move(":0 a1:1", { agent: "chokerjoker", time_ms: 3_600_000, signal });
      const board = [...position.replace(/[/:]/g, "")];
      const calls = [endless(controller.signal), endless(controller.signal), engine.analyze(board)].map(outcome);
      board.fill(".");
      await engine.game("start");
      controller.abort(new Error("enough"));
      calls.push(
        outcome(engine.game("start", { signal: controller.signal })),
        outcome(Engine.load({ signal: controller.signal })),
      );
      await Promise.all(calls);
      calls.push(outcome(endless()), outcome(endless()));
      await engine.game("start");
      engine.close();
      return Promise.all([...calls, outcome(engine.game("start"))]);
    }, W3);
    expect(events).toEqual(["enough", "enough", "W3", "enough", "enough", ...Array(3).fill("The engine is closed.")]);
  });

  test("a damaged table changes no answer, and a damaged module or worker is named", async ({ project }) => {
    const copy = `${project.folder}/node_modules/damaged`;
    cpSync(project.package, copy, { recursive: true });
    const analyze = (name) =>
      project.evaluate(
        async (api, [name, position]) => {
          const { Engine } = await import(name);
          return Engine.load().then((engine) => engine.analyze(position), String);
        },
        [name, NEEDS_TABLE.classic],
      );
    const table = readdirSync(`${copy}/assets`).find((name) => name.startsWith("classic"));
    writeFileSync(`${copy}/assets/${table}`, "damaged");
    expect(await analyze("damaged")).toEqual(await analyze("quartobase"));
    rmSync(`${copy}/assets/worker.js`);
    expect(await analyze("damaged")).toContain("The engine could not start");
    writeFileSync(`${copy}/assets/quartobase.wasm`, "damaged");
    expect(await analyze("damaged")).toContain("quartobase.wasm is damaged");
  });

  test("its types hold for real replies in a strict project, and refuse misuse", async ({ project }) => {
    const replies = await project.evaluate(async ({ Engine }, position) => {
      const [engine, game] = [await Engine.load(), ":0 a1:2 b1:4 c1:6 d1 # game 1, classic rules; Ada started"];
      return [
        ["Analysis", await engine.analyze(position)],
        ["Analysis", await engine.analyze(game)],
        ["Move", await engine.move(position)],
        ["Move", await engine.move("start", { agent: "random" })],
        ["Review", await engine.review("02../4.../9.bd/.fa.:6 moves b2")],
        ["Game", await engine.game(game)],
        ["Proof", await engine.prove(position)],
        ["Proof", await engine.prove("start")],
        ["Traps", await engine.traps(".e3d/.c../9..0/.15.:a")],
        ["Puzzle", await engine.puzzle()],
      ];
    }, W3);
    project.write({
      "use.ts": `import type * as Api from "quartobase";
        ${replies.map(([type, reply]) => `(${JSON.stringify(reply)}) satisfies Api.${type};`).join("\n")}
        ${examples("js").join("\n").replace(".at(-1)", ".at(-1)!")}
        // @ts-expect-error
        await Engine.load({ rules: "chess" });
        // @ts-expect-error
        (await engine.move("start")).value.length;`,
    });
    const strict = ["--strict", "--exactOptionalPropertyTypes", "--skipDefaultLibCheck", "--noEmit"];
    await project.run("tsc", ...strict, "--module", "nodenext", "--target", "es2022", "use.ts");
  });
});
