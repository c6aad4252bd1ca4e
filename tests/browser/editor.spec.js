import { expect, pieceName, test } from "./support.js";

test.use({ expectedLog: /status of 400/ });

test("the editor places, moves and removes pieces, and hands the position on", async ({ ui }) => {
  await ui.open({ view: "setup" });
  await ui.play(":8 a1:3 b2:c d4:5");
  await ui.button(/^In hand/).click();
  await ui.expectGame("8.../.3../..../...c:5");
  await expect(ui.button(/^In hand/)).toHaveText("in hand");
  await ui.play("b2 c2");
  await ui.expectGame("8.../..3./..../...c:5");
  await ui.play("a1:8");
  await ui.expectGame("..../..3./..../...c:5");
  await ui.newGame([], "Play from here");
  await expect(ui.status).toContainText("Your turn to place");
  await ui.expectGame("..../..3./..../...c:5");
});

test("a refused move leaves its piece where it was, and so does picking one up", async ({ ui }) => {
  const position = "024./..../..../...6:1";
  await ui.open({ view: "setup", game: position });
  await ui.play("d4 d1");
  await expect(ui.alert).toContainText("the line a1 b1 c1 d1 has ended the game");
  await expect(ui.square("d1")).toHaveAccessibleName("d1, empty");
  await expect(ui.square("d4")).toHaveAccessibleName(`d4, ${pieceName("6")}, picked up`);
  await ui.button("Analyse").click();
  await expect(ui.status).toContainText("Player 1 to place");
  await ui.expectGame(position);
});

test("a piece from the tray must be put somewhere before the position is handed on", async ({ ui }) => {
  await ui.open({ view: "setup", game: "8.../.3../..../...c" });
  await ui.play(":5");
  await ui.button("Analyse").click();
  await expect(ui.alert).toContainText(`${pieceName("5")} is picked up`);
  expect(await ui.parameter("view")).toBe("setup");
});

test("two finished lines need a square in common", async ({ ui }) => {
  await ui.open({ view: "setup", game: "0123/456./..../...." });
  await ui.play(":7 d2");
  await expect(ui.alert).toContainText("row 1 and row 2 are finished lines that no one move completes");
  await ui.expectGame("0123/456./..../....");
  await ui.paste("0123/4567/..../....");
  await expect(ui.status).toContainText("No game ends like this");
  await ui.button("Analyse").click();
  await expect(ui.button("Best move")).toBeVisible();
  await expect(ui.status).toContainText("No game ends like this");
  await ui.paste("0123/4.../8.../c...");
  await expect(ui.status).toContainText("Quarto! a1 b1 c1 d1");
});

test("Undo brings back each board that the editor has had, even after a reload", async ({ ui, page }) => {
  const [own, first, second] = ["8.../.3../..../...c", "01../..../..../....", "2.../..../..../...."];
  await ui.open({ view: "setup", game: "8.../..../..../...c" });
  await ui.play(":3 b2");
  for (const game of [first, second]) {
    await ui.open({ view: "analyse", game });
    await ui.button("Edit position").click();
    await expect(ui.card("Editor")).toBeVisible();
  }
  await ui.button("Clear").click();
  await ui.expectGame(null);
  await page.reload();
  for (const [way, game] of [
    ["Undo", second],
    ["Undo", first],
    ["Undo", own],
    ["Redo", first],
  ]) {
    await ui.button(way).click();
    await ui.expectGame(game);
  }
});
