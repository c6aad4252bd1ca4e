// Held keys, double clicks and the focus.

import { PUZZLE, QUICK_WIN, SEESAW, expect, test } from "./support.js";

test("a held or doubled Enter chooses nothing more", async ({ ui, page }) => {
  // The page goes by the time that an event carries, so this makes a press a double however slow the machine is.
  await page.addInitScript(() =>
    Object.defineProperty(KeyboardEvent.prototype, "timeStamp", { get: () => window.now ?? 0 }),
  );
  const pause = () => page.evaluate(() => (window.now = (window.now ?? 0) + 1000));
  await ui.open({ game: ":0", opponent: "friend" });
  await ui.square("b2").focus();
  await page.keyboard.down("Enter");
  await expect(ui.piece("1")).toBeFocused();
  await pause();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await ui.settled();
  expect(await ui.parameter("game")).toBe(":0 b2");

  await pause();
  await page.keyboard.press("Enter");
  await expect(ui.square("a1")).toBeFocused();
  await page.keyboard.press("Enter");
  await ui.settled();
  expect(await ui.parameter("game")).toBe(":0 b2:1");
});

test("a double click does not land on the button that has replaced the first", async ({ ui, page }) => {
  await ui.open({ view: "puzzle", game: PUZZLE });
  await ui.button("Give up").click();
  await ui.button("Analyse").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await ui.settled();
  expect(await ui.parameter("view")).toBe("puzzle");

  // A button that stays takes both.
  await ui.open({ game: QUICK_WIN, opponent: "friend" });
  await ui.button("Undo").dblclick();
  await expect.poll(() => ui.parameter("at")).toBe("6");
});

test("the focus is never lost with the button that had it", async ({ ui, page }) => {
  const pressAll = async (...names) => {
    for (const name of names) {
      await expect(ui.button(name)).toBeEnabled();
      await ui.button(name).focus();
      // Another key in between shows that this press is no double.
      await page.keyboard.press("Shift");
      await page.keyboard.press("Enter");
      await ui.settled();
      await expect(page.locator("#app :focus"), `after ${name}`).toHaveCount(1);
    }
  };
  await ui.open({ view: "rules", you: "nobody" });
  await pressAll("Dismiss", "Try a puzzle", "Give up", "Next puzzle", "Hints", "Give up", "Analyse");
  await ui.paste(SEESAW);
  await pressAll("Try the better move", "Back to the game", /^Best line, move 1:/, "Edit position");
  await pressAll("Play from here", "Cancel", "Play from here", "Start");
});

test("giving up by keyboard leaves the focus on the answer", async ({ ui }) => {
  await ui.open({ view: "puzzle", game: PUZZLE });
  await expect(ui.button("Give up")).toBeEnabled();
  await ui.button("Give up").press("Enter");
  await expect(ui.button("Play the answer")).toBeFocused();
});

test("the focus, the last move and the winning line each look different", async ({ ui, page }) => {
  await ui.open({ game: QUICK_WIN });
  const ring = (square) =>
    ui.square(square).evaluate((button) => {
      const { borderColor, borderStyle, boxShadow } = getComputedStyle(button, "::before");
      return { color: borderColor, style: borderStyle, boxShadow };
    });
  expect(await ring("d1")).not.toEqual(await ring("c1"));
  await ui.open({ game: ":0 a1", opponent: "friend" });
  await ui.square("a1").focus();
  await page.keyboard.press("ArrowRight");
  const { color, style } = await ring("a1");
  await expect(ui.square("b1")).not.toHaveCSS("outline-color", color);
  await expect(ui.square("b1")).toHaveCSS("outline-style", "dashed");
  expect(style).toBe("solid");
  await ui.button("Redo").focus();
  await expect(ui.button("Redo"), "a disabled button's ring is not faded").toHaveCSS("opacity", "1");
});
