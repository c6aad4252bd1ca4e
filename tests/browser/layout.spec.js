// Phones and short windows.

import { PUZZLE, SEESAW, analyze, expect, test } from "./support.js";

const SIZES = [
  [360, 640],
  [390, 844],
  [640, 360],
  [844, 340],
  [768, 1024],
  [1024, 690],
  [1280, 840],
];

/** What is wrong with the layout, first as the screen opens and then with each control scrolled to. */
function faults() {
  const found = new Set();
  const isClear = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isInside = left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
    return isInside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  };
  const check = (selector, when) => {
    for (const element of document.querySelectorAll(selector)) {
      if (element.offsetWidth > 0 && !isClear(element))
        found.add(`${element.ariaLabel ?? element.textContent} is hidden ${when}`);
    }
  };
  const desk = ".desk :is(button, label)";
  scrollTo(0, 0);
  check(`.heading, [role=status], .board, .tray, nav a, ${desk}`, "at first");
  for (const control of document.querySelectorAll(".details :is(button:not(.moves *), label), .chart, .moves")) {
    control.scrollIntoView({ block: "nearest" });
    check(desk, "by scrolling");
    if (!isClear(control)) found.add(`${control.outerHTML} cannot be reached`);
  }
  for (const hint of document.querySelectorAll(".hint")) {
    if (parseFloat(getComputedStyle(hint).fontSize) < 12) found.add("a hint is too small to read");
  }
  for (const element of document.querySelectorAll("html, header, .card, .button, .banner, .hint")) {
    if (element.scrollWidth > element.clientWidth + 1) found.add(`${element.textContent} overflows`);
  }
  for (const hint of document.querySelectorAll(".square .hint")) {
    if (hint.offsetHeight > 0.88 * hint.parentElement.offsetHeight) found.add("a hint spills out of its square");
  }
  const [label, square] = [".files span", ".square"].map((where) =>
    document.querySelector(where).getBoundingClientRect(),
  );
  if (Math.abs(label.left + label.right - square.left - square.right) > 2) found.add("a column's letter is off centre");
  if (document.querySelector(".square").offsetHeight < 44) found.add("the squares are too small to tap");
  return [...found];
}

test("at every size the table and the desk are in view, and the desk stays with any control", async ({ ui, page }) => {
  for (const [state, landmark, move] of [
    [{}, ".slot"],
    [{ game: SEESAW, at: 2, hints: 1 }, ".move"],
    [{ view: "analyse", game: SEESAW, at: 6 }, "main:has(.chart):has(.line) .slot .hint", "a1"],
    [{ view: "puzzle", game: PUZZLE }, ".line", "a1"],
    [{ view: "defend", game: "..31/ad../..8./4.2f:5" }, ".line"],
    [{ view: "setup" }, "textarea"],
  ]) {
    await ui.open(state);
    if (move) await ui.play(move);
    await page.locator(landmark).first().waitFor();
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      expect.soft(await page.evaluate(faults), `${width}x${height} ${JSON.stringify(state)}`).toEqual([]);
    }
  }
});

test("captions fit at 320 px, and Play a game opens with the board in view", async ({ ui, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await ui.open({ view: "rules" });
  const overflowing = await page
    .locator("html, header, .figures, figcaption")
    .evaluateAll((elements) =>
      elements
        .filter(
          (element) =>
            element.scrollWidth > element.clientWidth ||
            (element.matches("figcaption") && element.scrollHeight > element.clientHeight),
        )
        .map((element) => element.textContent),
    );
  expect(overflowing).toEqual([]);
  await ui.newGame([], "Play a game");
  await expect(ui.board).toBeVisible();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  expect(await page.evaluate(faults)).toEqual([]);
});

test("the move on show stays in view as it grows, and when the window changes", async ({ ui }) => {
  await ui.open({ game: ":5 b3:c a1:0 d2:b c4:6 a3:9", opponent: "friend" });
  const isInView = () =>
    ui.button(/^Move 7,/).evaluate((move) => {
      const [own, list] = [move, move.closest("ol")].map((element) => element.getBoundingClientRect());
      return own.left >= list.left && own.right <= list.right;
    });
  await ui.play("c1");
  await ui.page.setViewportSize({ width: 844, height: 340 });
  await expect.poll(isInView).toBe(true);
  await ui.play(":e");
  await expect.poll(isInView).toBe(true);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  /** Playwright's own test of being in view does not notice the table lying on top. */
  const expectUncovered = (part) => {
    const isUncovered = (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
    };
    return expect.poll(() => part.evaluate(isUncovered)).toBe(true);
  };

  test("what comes next is in view, from the end of a game to its blunder and back", async ({ ui, page }) => {
    await ui.open({ game: `${SEESAW} a1:0`, opponent: "friend" });
    await ui.play(analyze(`${SEESAW} a1:0`).line[0], "tap");
    await ui.button("Review game").tap();
    await ui.button("See where it turned").click();
    await expectUncovered(ui.status.getByText("The game turned on move 5. Player 1 threw away a win."));
    await ui.button("More").click();
    await expectUncovered(page.locator(".chart"));
    await ui.button("Blunder on move 1").click();
    await expectUncovered(ui.board);
    await ui.button("Try the better move").click();
    await ui.button("More").click();
    await expectUncovered(ui.button("Back to the game"));
    await ui.button("Board").click();
    await expectUncovered(ui.board);
  });

  test("hints leave the tray's pieces as large as they were", async ({ ui, page }) => {
    await ui.open({ game: `${SEESAW} a1` });
    const heights = () =>
      page.locator(".slot .piece").evaluateAll((pieces) => pieces.map((piece) => piece.clientHeight));
    const before = await heights();
    await ui.button("Hints").tap();
    await page.locator(".slot .hint").first().waitFor();
    expect(await heights()).toEqual(before);
    expect(Math.min(...before)).toBeGreaterThanOrEqual(40);
  });

  test("an empty Analyse leads to its paste box, and back to the table", async ({ ui, page }) => {
    await ui.open({ view: "analyse" });
    await ui.button("Paste a game").tap();
    await expectUncovered(page.getByRole("textbox"));
    await ui.paste(" ");
    await expect(ui.alert).toContainText("the box is empty");
    await ui.button("Dismiss").click();
    await page.getByRole("textbox").fill(":5 b3");
    await ui.play(":0");
    await expect(page.getByRole("textbox")).toHaveValue(":5 b3");
    await ui.paste(SEESAW);
    await expectUncovered(ui.board);
  });
});

test("news of the engine shows without moving anything", { tag: "@both" }, async ({ ui, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await ui.open();
  const boxes = () => Promise.all([ui.board, ui.tray, ui.button("New game")].map((part) => part.boundingBox()));
  const before = await boxes();
  const shown = await page.evaluate(async () => {
    const { news } = await import(new URL("link.js", document.querySelector("script[src$='main.js']").src));
    news.text = "The tables are on their way. ".repeat(9);
    news.dispatchEvent(new Event("change"));
    return document.querySelector(".table").textContent;
  });
  expect(shown).toContain("The tables are on their way.");
  expect(await boxes()).toEqual(before);
});
