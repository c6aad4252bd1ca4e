import { analyze, expect, test } from "./support.js";

test("a generated puzzle rejects a wrong move and is solved by the right ones", async ({ ui, page }) => {
  await ui.open();
  await ui.tab("Puzzles");
  await expect(ui.card("Puzzle")).toContainText("Find the win in 3 placements");
  const puzzle = await ui.parameter("game");
  const { value, moves } = analyze(puzzle);
  expect(value).toBe("W3");

  await ui.play(moves.at(-1).move);
  await expect(ui.status).toContainText("Not this one");
  await ui.button("Take it back").click();
  await ui.expectGame(puzzle);

  await ui.play(moves[0].move);
  await expect(ui.status).toContainText("Your turn to place");
  await page.reload();
  await ui.play(analyze(await ui.parameter("game")).line[0]);
  await expect(ui.status).toContainText("Solved!");
});

test("a puzzle of another length, under the other rules, can be given up on", async ({ ui, page }) => {
  await ui.open({ view: "puzzle", rules: "squares" });
  await expect(ui.status).toContainText("wins in 3 placements");
  await page.getByRole("radio", { name: "Win in 1" }).click();
  await expect(ui.card("Puzzle")).toContainText("Find the win in 1 placement");
  expect(analyze(await ui.parameter("game"), "squares").value).toBe("W1");
  await ui.button("Show hints").click();
  await ui.button("Play the answer").click();
  await expect(ui.status).toContainText("Solved!");
});

test("a link to a position without a win says so", async ({ ui }) => {
  await ui.open({ view: "puzzle", game: "2769/31fa/85.e/4cb.:0" });
  await expect(ui.status).toContainText("No puzzle here");
});
