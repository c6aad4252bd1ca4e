// The record, the mistakes that come from it, and its file.

import { readFileSync } from "node:fs";

import { PUZZLE, QUICK_WIN, SEESAW, analyze, expect, test } from "./support.js";

const DAY = 24 * 60 * 60 * 1000;
/** The page's storage, as the release of version 1 wrote it. */
const VERSION_1 = JSON.parse(readFileSync(new URL("../fixtures/page/storage-v1.json", import.meta.url), "utf8"));

/** The player throws a win away with move 5, and loses. */
async function lose(ui) {
  await ui.open({ game: SEESAW, opponent: "perfect" });
  await ui.play("a1:0");
  await expect(ui.button("Retry 1 blunder")).toBeVisible();
}

function expectMistakes(ui, due, later, mended) {
  return expect(ui.card("Your mistakes").locator("dd")).toHaveText([due, later, mended].map(String));
}

function load(page, text) {
  return page.locator("input[type=file]").setInputFiles({ name: "mine.json", mimeType: "", buffer: Buffer.from(text) });
}

test("a blunder becomes a puzzle, which comes back until it has stuck", async ({ ui, page }) => {
  const { position, moves } = analyze(SEESAW);
  // Any win will do, so this is the slowest.
  const win = moves.findLast(({ value }) => value.startsWith("W"));
  const wrong = moves.find(({ square }) => moves.every((move) => move.square !== square || move.value[0] !== "W"));
  let now = Date.now();
  await page.clock.setFixedTime(now);
  await lose(ui);
  await ui.button("Retry 1 blunder").click();
  await ui.expectGame(position);
  await expect(ui.status).toContainText("In the game, this move threw away a win.");
  await ui.play(wrong.square);
  await ui.button("Take it back").click();
  await ui.play(win.move);
  await expect(ui.status).toContainText("That keeps the win!");
  await ui.button("Finish").click();
  await expect(ui.status).toContainText("All done for now The next comes back on");

  await ui.tab("Record");
  for (const pause of [10 * 60 * 1000, 2 * DAY]) {
    await expectMistakes(ui, 0, 1, 0);
    await page.clock.setFixedTime((now += pause));
    await page.reload();
    await ui.button("Retry 1 mistake").click();
    await ui.play(win.move);
    await expect(ui.status).toContainText("That keeps the win!");
    await ui.tab("Record");
  }
  await expectMistakes(ui, 0, 0, 1);
});

test("each blunder of an earlier game can be retried in turn", async ({ ui }) => {
  const game = `${SEESAW} ${analyze(SEESAW).line.join(" ")}`;
  await ui.open({ game, opponent: "friend" });
  await ui.tab("Record");
  await ui.button("Retry blunders").click();
  await expect(ui.card("Table")).toContainText("Move 1 again");
  await ui.button("Give up").click();
  await expect(ui.status).toContainText("The answer");
  await ui.button("Next mistake").click();
  await ui.expectGame(analyze(SEESAW.replace(" c1:c", "")).position);
  await ui.button("Give up").click();
  await ui.button("Finish").click();
  await expect(ui.status).toContainText("All done for now");
});

test("a review that fails is asked for again", async ({ ui, page }) => {
  let failures = 1;
  const json = { error: "the server is busy", code: "busy" };
  await page.route("**/api", (route) =>
    route.request().postDataJSON().op === "review" && failures-- > 0 ? route.fulfill({ json }) : route.continue(),
  );
  await ui.open({ game: SEESAW, opponent: "perfect" });
  const refused = page.waitForResponse((reply) => reply.request().postDataJSON()?.op === "review");
  await ui.play("a1:0");
  await refused;
  await ui.tab("Rules");
  await ui.tab("Record");
  await expectMistakes(ui, 1, 0, 0);
});

test("a puzzle counts once, and is solved only at the first try and without hints", async ({ ui }) => {
  const [one, other] = ["95.2/c.d6/..83/f7..:1", "1d8a/4973/650c/.2bf:e"];
  const solve = async (game) => {
    await ui.open({ view: "puzzle", game });
    await ui.play(analyze(game).line[0]);
    await expect(ui.status).toContainText("Solved!");
  };
  await solve(one);
  await solve(one);
  await expect(ui.card("Table")).toContainText("Streak 1");
  await ui.open({ view: "puzzle", game: other, hints: 1 });
  await ui.button("Hints").click();
  await ui.settled();
  await solve(other);
  await ui.open({ view: "puzzle", game: PUZZLE });
  await ui.play("a1");
  await ui.tab("Record");
  await expect(ui.card("Puzzles").locator("dd")).toHaveText(["0", "1", "1"]);
  await expect(ui.card("Puzzles").locator("tbody tr")).toHaveText([
    "Win in 112",
    "Win in 301",
    "Win in 500",
    "Win in 700",
  ]);
});

test("a game is credited to the opponents that moved in it, and counts only if it was whole and unaided", async ({
  ui,
  page,
}) => {
  // The engine's part is scripted, so that the games are short.
  const replies = { "..../..../..../....:0": "a1:2", "02../..../..../....:4": "c1:6" };
  await page.route("**/api", (route) => {
    const { op, position } = route.request().postDataJSON();
    return op === "move" ? route.fulfill({ json: { move: replies[position] ?? "d1" } }) : route.continue();
  });
  await ui.open({ opponent: "level:1" });
  await ui.play(":0 b1:4");
  await ui.expectGame(":0 a1:2 b1:4 c1:6");
  await ui.open({ game: ":0 a1:2 b1:4 c1:6", opponent: "perfect" });
  await ui.play("d1");
  await ui.tab("Record");
  await expect(ui.earlier()).toHaveText([/^You win, 5 moves · Level 1 · Classic rules \d+ \w+ \d{4}/]);
  await expect(ui.card("Results").locator("tbody tr")).toHaveText(["Level 1: beginner100"]);

  await ui.open({ game: ":1 a1:3 b1:5 c1:7 d1", opponent: "perfect" });
  const aids = {
    "b1:4 d2:8": () => ui.button("Hints").dblclick(),
    "b1:4 d3:8": () => ui.play("d4").then(() => ui.button("Undo").click()),
    "b1:4 d4:8": () =>
      ui
        .button("Analyse this game")
        .click()
        .then(() => ui.tab("Play")),
  };
  for (const [moves, aid] of Object.entries(aids)) {
    await ui.open({ opponent: "level:2" });
    await ui.play(":0");
    await expect(ui.status).toContainText("Your turn to place");
    await aid();
    await ui.play(moves);
    await expect(ui.status).toContainText("Quarto!");
  }
  await ui.tab("Record");
  await expect(ui.earlier()).toHaveCount(5);
  await expect(ui.earlier(":1 a1:3 b1:5 c1:7 d1")).toHaveText(/^You win, 5 moves · Classic rules/);
  await expect(ui.card("Results").locator("tbody tr")).toHaveText(["Level 1: beginner100"]);
});

test("no number of games pushes one out, and one that is removed stays away until it is put back", async ({
  ui,
  page,
}) => {
  await ui.open({ game: QUICK_WIN, opponent: "friend" });
  for (let start = 0; start < 22; start += 1) {
    const game = `:${1 + (start % 2)} ${"abcd"[(start >> 1) % 4]}${1 + (start >> 3)}`;
    await page.evaluate(
      (query) => {
        history.pushState(null, "", query);
        dispatchEvent(new PopStateEvent("popstate"));
      },
      `?${new URLSearchParams({ game, opponent: "friend" })}`,
    );
    await ui.settled();
  }
  await ui.tab("Record");
  await ui.button(/^Show more/).click();
  await expect(ui.earlier()).toHaveCount(23);
  await ui.button(/^Remove: Player 1 wins/).click();
  await expect(ui.earlier(QUICK_WIN)).toHaveCount(0);
  await ui.button("Put it back").click();
  await expect(ui.earlier(QUICK_WIN)).toBeVisible();
  // The game in progress cannot be removed.
  await expect(ui.button(/^Remove:/)).toHaveCount(22);
});

test(
  "a file carries the record to another browser, once, and a bad one changes nothing",
  { tag: "@both" },
  async ({ ui, page }) => {
    await lose(ui);
    await ui.open({ view: "puzzle", game: PUZZLE });
    await ui.play("a1");
    await ui.tab("Record");
    const shown = () => page.locator("main .screen").innerText();
    const before = await shown();
    const [download] = await Promise.all([page.waitForEvent("download"), ui.button("Save to a file").click()]);
    const text = readFileSync(await download.path(), "utf8");
    await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
    await page.reload();

    for (const [bad, cause] of [
      [text.slice(0, -9), "it is not whole JSON"],
      ["[1]", "it is not a Quartobase record"],
      [text.replace('"version": 1', '"version": 2'), "it is from a later version"],
      [text.replace('"isSolved":false', '"isSolved":"no"'), "its entry 2 has a bad “isSolved”"],
    ]) {
      await load(page, bad);
      await expect(ui.alert).toContainText(`mine.json was not loaded: ${cause}`);
    }
    await expectMistakes(ui, 0, 0, 0);
    // As Notepad saves it.
    await load(page, `\ufeff${text.replaceAll("\n", "\r\n")}`);
    await expect(ui.alert).toContainText("Added 1 game and 1 puzzle.");
    await load(page, text);
    await expect(ui.alert).toContainText("The record has all of that file already.");
    await page.reload();
    await expect.poll(shown).toBe(before);
  },
);

test("what version 1 stored is all there", async ({ ui, page }) => {
  await page.addInitScript((stored) => localStorage.length || Object.assign(localStorage, stored), VERSION_1);
  await ui.open();
  await ui.expectGame(":0 a1:1 b2:2 c4:3");
  await expect(ui.button("Hints")).toHaveAttribute("aria-pressed", "true");
  await expect(ui.earlier()).toHaveText([
    "Unfinished, 3 moves · A friend here · Squares rules Undated",
    "You win, 5 moves · Level 3 · Classic rules Undated",
  ]);
  await ui.button("Resume game").click();
  await ui.play(":0");
  await ui.button(/^Remove: You win/).click();
  await page.reload();
  await expect(ui.earlier()).toHaveText([/^Unfinished, 4 moves · Level 1/]);
  await ui.tab("Puzzles");
  await ui.expectGame(`${PUZZLE} moves a2`);
  await ui.tab("Set up");
  await ui.expectGame("01../..../..../....");
  await ui.button("Undo").click();
  await ui.expectGame("8.../.3../..../...c:5");
  await ui.tab("Analyse");
  await ui.expectGame(SEESAW);
  await ui.button("Clear").click();
  await expect(ui.earlier(SEESAW)).toBeVisible();
});
