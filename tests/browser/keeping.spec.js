// Nothing but a move changes a game, and nothing loses one.

import { PUZZLE, QUICK_WIN, SEESAW, expect, test } from "./support.js";

const UNDER_WAY = ":0 a1:1 b2:2 c4:3";
const EDITED = "8.../.3../..../...c:5";

test("New game asks first, and its choices reach the next game alone", async ({ ui, page }) => {
  await ui.open({ game: UNDER_WAY });
  const address = page.url();
  for (const leave of [() => ui.button("Cancel").click(), () => page.keyboard.press("Escape")]) {
    await ui.button("New game").click();
    await expect(page.getByRole("dialog")).toContainText("Your unfinished game stays under Earlier games");
    await ui.radio("Perfect").click();
    await leave();
    await expect(page.getByRole("dialog")).toHaveCount(0);
    expect(page.url()).toBe(address);
  }
  await ui.newGame(["1", "Second", "Squares"]);
  await expect(page).toHaveURL(/view=play&rules=squares&(game=:\w&)?opponent=level:1&you=2$/);
  await ui.earlier(UNDER_WAY).click();
  await expect(page).toHaveURL(address);
  await ui.tab("Rules");
  await ui.newGame([], "Play a game");
  await expect(page).toHaveURL(/view=play&rules=squares&(game=:\w&)?opponent=level:1&you=2$/);
});

test("an analysed game can be judged under the other rules", async ({ ui }) => {
  await ui.open({ view: "analyse", game: "0.../..../.9f3/.7c5:2 moves b1:4 a2:6 b2" });
  await expect(ui.status).toContainText("Player 1 to give");
  await ui.radio("Squares").click();
  await expect(ui.status).toContainText("a1 b1 a2 b2 are all light and solid");
});

test(
  "each screen keeps its own state across tabs, a reload and a later visit",
  { tag: "@both" },
  async ({ ui, page }) => {
    await ui.open({ view: "puzzle", game: PUZZLE });
    await ui.play("a2");
    await ui.tab("Set up");
    await ui.paste(EDITED);
    await ui.tab("Analyse");
    await ui.paste(SEESAW);
    await ui.button("Undo").click();
    await ui.button("Undo").click();
    await ui.play("a1");
    await ui.tab("Play");
    await ui.newGame(["A friend here"]);
    await ui.play(":0 a1");
    await ui.tab("Puzzles");
    await page.reload();

    const expectKept = async (ui) => {
      for (const [tab, game] of Object.entries({
        Rules: null,
        Puzzles: `${PUZZLE} moves a2`,
        "Set up": EDITED,
        Play: ":0 a1",
        Analyse: SEESAW.replace("c1:c", "a1"),
      })) {
        await ui.tab(tab);
        await ui.expectGame(game);
      }
      expect(await ui.parameter("original")).toBe(SEESAW);
    };
    await expectKept(ui);
    const later = await ui.another();
    await page.close();
    await later.expectGame(":0 a1");
    await expectKept(later);
  },
);

test("a trip through Set up changes no result, and a position alone names no winner", async ({ ui }) => {
  await ui.open({ game: ":0 a1:2 b1:9 d4:4 c1:6 d1" });
  await ui.button("Review game").click();
  await expect(ui.status).toContainText("Quarto! Engine wins");
  await ui.button("Edit position").click();
  await ui.expectGame("0246/..../..../...9");
  await ui.tab("Analyse");
  await expect(ui.status).toContainText("Quarto! Engine wins");
  await ui.tab("Set up");
  await ui.button("Analyse").click();
  await expect(ui.status).toHaveText("Quarto! a1 b1 c1 d1 are all light and solid.");
});

test("nobody is blamed for moves that they did not make", async ({ ui }) => {
  await ui.open({ view: "analyse" });
  await ui.paste(SEESAW);
  await ui.play("a1:0");
  await expect(ui.button(/^Move 5, side line,/)).toBeVisible();
  await ui.button("Back to the game").click();
  await ui.newGame([], "Play from here");
  await expect(ui.button("New game")).toBeVisible();
  await expect(ui.status).toContainText("Your turn to place");
  await expect(ui.button(/^Move \d/)).toHaveCount(0);
  await ui.tab("Analyse");
  await ui.expectGame(SEESAW);
});

test.describe(() => {
  test.use({ expectedLog: /status of 400/ });

  test("a link, good or bad, does not lose the game in progress", async ({ ui }) => {
    await ui.open({ game: UNDER_WAY });
    await ui.open({ game: ":0 a1:0" });
    await expect(ui.alert).toContainText("This link has a mistake");
    await expect(ui.button(/^Move \d/)).toHaveCount(4);
    await ui.open({ game: QUICK_WIN });
    await ui.button("Resume game").click();
    await ui.expectGame(UNDER_WAY);
    await ui.button(/^You win, 5 moves/).click();
    await ui.expectGame(QUICK_WIN);
  });

  test("junk in storage is passed over", async ({ ui, page }) => {
    await ui.open({ game: UNDER_WAY });
    await ui.tab("Set up");
    for (const junk of ["{\u0000\t\n", "?view=play&rules=classic&game=zz\t<b>\t"]) {
      await page.evaluate((junk) => {
        for (const area of [localStorage, sessionStorage]) for (const key of Object.keys(area)) area.setItem(key, junk);
      }, junk);
      await ui.open();
      await expect(ui.status).toContainText("Your turn to give");
      await ui.tab("Set up");
      await expect(ui.alert).toBeEmpty();
    }
  });
});

test("two tabs of the browser each keep their game, and a later visit finds both", async ({ ui, page }) => {
  await ui.open({ game: ":0 a1", opponent: "friend" });
  const other = await ui.another();
  await other.newGame();
  await other.play(":5 b2");
  await ui.tab("Rules");
  await other.play(":6");
  await page.reload();
  await ui.tab("Play");
  await ui.play(":1");
  await ui.expectGame(":0 a1:1");
  const later = await ui.another();
  await later.expectGame(":0 a1:1");
  await later.earlier(":5 b2:6").click();
  await later.expectGame(":5 b2:6");
});

test("a tab that is behind finds the game as another has finished it", async ({ ui, page }) => {
  await ui.open({ game: ":0 a1:2 b1:4 c1", opponent: "friend" });
  await (await ui.another()).play(":6 d1");
  await page.reload();
  await ui.expectGame(QUICK_WIN);
  await ui.tab("Record");
  await expect(ui.earlier()).toHaveText([/^Player 1 wins/]);
});

test("Back steps through a game without cutting it short, and undoes New game", async ({ ui, page }) => {
  await ui.open({ opponent: "friend" });
  await ui.play(":0 a1");
  await page.goBack();
  await expect(ui.square("a1")).toHaveAccessibleName("a1, empty");
  await page.goBack();
  await expect(ui.status).toContainText("Player 1 to give");
  await ui.expectGame(":0 a1");
  await page.goForward();
  await expect(ui.status).toContainText("Player 2 to place");
  await ui.newGame();
  await ui.expectGame(null);
  await page.goBack();
  await ui.expectGame(":0 a1");
  await page.goForward();
  await ui.expectGame(null);
  await expect(ui.button(/^Move \d/)).toHaveCount(0);
});

test("take-backs and games never begun are not listed, and a take-back outlasts its tab", async ({ ui, page }) => {
  await ui.open({ game: QUICK_WIN, opponent: "friend" });
  await ui.button("Undo").click();
  await ui.settled();
  for (const square of ["a2", "c2"]) {
    await ui.play(square);
    await ui.button("Undo").click();
    await ui.settled();
  }
  const later = await ui.another();
  await page.close();
  await expect(later.square("c2")).toHaveAccessibleName("c2, empty");
  await later.newGame(["The engine", "Second"]);
  await expect(later.status).toContainText("Your turn to place");
  await later.newGame(["First"]);
  const games = await later.earlier().evaluateAll((entries) => entries.map(({ title }) => title));
  expect(games).toEqual([QUICK_WIN.replace("d1", "c2"), QUICK_WIN]);
});

test("a game or a puzzle that made way is still on offer after a second link", async ({ ui }) => {
  await ui.open({ game: UNDER_WAY });
  for (const opponent of ["friend", "perfect"]) await ui.open({ opponent });
  await ui.button("Resume game").click();
  await ui.expectGame(UNDER_WAY);

  await ui.open({ view: "puzzle", game: PUZZLE });
  await ui.play("a2");
  await ui.open({ view: "puzzle", game: "6.c./.5.0/89../12d.:e" });
  await ui.play("c3");
  await ui.open({ view: "puzzle", game: "..31/ad../..8./4..f:2" });
  await ui.button("Resume your puzzle").click();
  await ui.expectGame("6.c./.5.0/89../12d.:e moves c3");
  await ui.button("Resume your puzzle").click();
  await ui.expectGame(`${PUZZLE} moves a2`);
});

test("a jump back into a finished game finds it finished", async ({ ui, page }) => {
  await ui.open({ game: ":0 a1:2 b1:4 c1", opponent: "friend" });
  await ui.play(":6 d1");
  await ui.newGame();
  await ui.play(":5");
  await page.evaluate(() => history.go(-4));
  await ui.expectGame(QUICK_WIN);
  expect(await ui.parameter("at")).toBe("6");
});

const HOSTILE_STORAGE = {
  blocked: () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
  },
  full: () => {
    for (const area of [localStorage, sessionStorage]) {
      for (let size = 1 << 23; size > 0; size >>= 1) {
        try {
          area.setItem(size, "x".repeat(size));
        } catch {
          // The next is half as long.
        }
      }
    }
  },
};

for (const [name, spoil] of Object.entries(HOSTILE_STORAGE)) {
  test(`with storage ${name}, the page says so, and still keeps its screens apart`, async ({ ui, page }) => {
    await page.addInitScript(spoil);
    await ui.open({ opponent: "friend" });
    await ui.play(":0 a1");
    await expect(ui.card("Game")).toContainText("This browser will not store your games");
    await ui.tab("Set up");
    await ui.tab("Play");
    await ui.expectGame(":0 a1");
  });
}

test("a copy of the site under a new path starts with a board of its own, and has the games", async ({ ui, page }) => {
  await page.route("**/copy/**", async (route) => {
    const url = route.request().url().replace("/copy/", "/");
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  await ui.open({ game: UNDER_WAY });
  await ui.open({}, `${ui.url}/copy`);
  await expect(ui.status).toContainText("Your turn to give");
  await ui.earlier(UNDER_WAY).click();
  await ui.expectGame(UNDER_WAY);
});
