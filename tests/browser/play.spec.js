import { QUICK_WIN, SEESAW, analyze, askAll, expect, pieceName, test } from "./support.js";

test("two friends play to a win, which is marked with its traits", async ({ ui }) => {
  await ui.open();
  await expect(ui.status).toContainText("Your turn to give");
  await expect(ui.status).toContainText("To win, complete a line of four pieces that share a trait.");
  await expect(ui.card("Table")).toContainText("You v Level 2: casual");
  await ui.newGame(["A friend here"]);
  await expect(ui.card("Table")).toContainText("Player 1 v Player 2");
  await ui.play(":0");
  await expect(ui.status).toContainText("Player 2 to place");
  await expect(ui.piece("2")).toBeDisabled();
  await ui.play("a1");
  await expect(ui.status).toContainText("Player 2 to give");
  await expect(ui.square("a1")).toHaveAccessibleName("a1, light short round solid, last move");
  await expect(ui.square("b1")).toBeDisabled();
  await ui.play(":2 b1:4 c1:6 d1");
  await expect(ui.status).toHaveText("Quarto! Player 1 wins a1 b1 c1 d1 are all light and solid.");
  await expect(ui.board.getByRole("button", { name: "in the winning line" })).toHaveCount(4);
  await ui.expectGame(QUICK_WIN);
  await ui.newGame();
  await expect(ui.status).toContainText("Player 1 to give");
});

test("two friends play to a draw", async ({ ui }) => {
  await ui.open({ opponent: "friend" });
  await ui.play(":0 a1:1 b1:2 c1:c d1:3 a2:4 b2:5 c2:8 d2:6 a3:9 c3:a b3:b a4:e b4:f d3:7 d4:d c4");
  await expect(ui.status).toContainText("A draw");
});

test(
  "the engine goes first and plays a whole game, with no hints on show, and it counts",
  { tag: "@both" },
  async ({ ui, page }) => {
    await ui.open();
    await ui.newGame(["3", "Second"]);
    const open = page.locator(".grid button[aria-disabled=false]").first();
    await expect(ui.status).toContainText("Your turn to place");
    while ((await ui.status.textContent()).includes("Your turn")) {
      await expect(page.locator(".hint")).toHaveCount(0);
      await open.click();
      await ui.settled();
      await expect(ui.status).toContainText(/Your turn|Quarto!|A draw/);
    }
    const game = await ui.parameter("game");
    const { status, quartos } = analyze(game);
    expect(status).not.toBe("ongoing");
    await expect(ui.status).toContainText(quartos[0]?.squares.join(" ") ?? "A draw");

    const results = ["You win", "A draw", "Engine wins"];
    const title = await ui.status.textContent();
    await ui.tab("Record");
    const counts = results.map((result) => Number(title.includes(result))).join("");
    await expect(ui.card("Results").locator("tbody tr")).toHaveText([`Level 3: keen${counts}`]);
    const own = askAll([{ op: "review", position: game }])[0].moves.filter(({ blunder }, turn) => blunder && turn % 2);
    await expect(ui.card("Blunders a game")).toContainText(new RegExp(`${own.length} blunders? in your one game`));
  },
);

test("the perfect engine takes its win, and the review finds the cause", { tag: "@both" }, async ({ ui }) => {
  await ui.open({ game: SEESAW, opponent: "perfect" });
  await ui.play("a1:0");
  await expect(ui.status).toContainText("Quarto! Engine wins");
  await ui.button("Review game").click();
  await expect(ui.card("Review")).toContainText("The game turned on move 5. You threw away a win.");
});

test("undo and redo pass over the engine's turn, and a new move replaces what was undone", async ({ ui, page }) => {
  await ui.open({ game: ":0 a1:1 b2:2 c4:3", opponent: "level:2" });
  await ui.button("Undo").click();
  await expect(ui.status).toContainText("Your turn to give");
  await expect(ui.square("c4")).toHaveAccessibleName("c4, empty");
  await ui.button("Redo").click();
  await expect(ui.square("c4")).toHaveAccessibleName(`c4, ${pieceName("2")}, last move`);
  await expect(ui.button("Redo")).toBeDisabled();
  await ui.button(/^Move 2,/).click();
  await ui.play("d1");
  await ui.expectGame(":0 a1:1 d1");
  await page.goBack();
  await ui.expectGame(":0 a1:1 b2:2 c4:3");

  await ui.button(/^Move 1,/).click();
  await expect(ui.status).toContainText("Engine to place");
  await ui.button("Play on from here").click();
  await expect.poll(() => ui.parameter("game")).toMatch(/^:0 \w\d:\w$/);
});

test("the rules decide whether a block wins", { tag: "@both" }, async ({ ui }) => {
  await ui.open({ opponent: "friend" });
  await ui.newGame(["Squares"]);
  await expect(ui.status).toContainText("To win, complete a line or 2×2 block");
  await ui.play(":0 a1:2 b1:4 a2:6 b2");
  await expect(ui.status).toContainText("a1 b1 a2 b2 are all light and solid");
  expect(await ui.parameter("rules")).toBe("squares");
});

test("an earlier move says that the game is paused there, and leads back", async ({ ui }) => {
  await ui.open({ game: ":0 a1:1 b2:2 c4:3" });
  await ui.button(/^Move 3,/).click();
  await expect(ui.status).toContainText("the game is paused at this earlier move");
  await ui.button("Undo").click();
  await expect(ui.status).toContainText("Moving now replaces the later moves");
  await ui.button("Back to the game").click();
  await expect(ui.square("c4")).toHaveAccessibleName(/last move$/);
  await expect(ui.card("Table")).not.toContainText("Earlier");
});

test("a whole game can be played with the keyboard alone", async ({ ui, page }) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await ui.open({ opponent: "friend" });
  // Six tabs, the board, and then the tray.
  await press(...Array(8).fill("Tab"));
  for (const [piece, square] of [
    ["0", "a1"],
    ["1", "b1"],
    ["2", "c1"],
  ]) {
    await expect(ui.piece(piece)).toBeFocused();
    await press("Enter");
    await expect(ui.square(square)).toBeFocused();
    await press("Space");
  }
  await expect(ui.piece("3")).toBeFocused();
  await press("ArrowDown", "ArrowLeft");
  await expect(ui.piece("6")).toBeFocused();
  await press("Enter");
  await expect(ui.square("d1")).toBeFocused();
  await press("Space");
  await expect(ui.status).toContainText("Quarto! Player 1 wins");
  await press("Tab", "Tab", "ArrowLeft");
  await expect(ui.status).toContainText("Player 1 to place");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  test("a game can be played by touch, without scrolling", async ({ ui }) => {
    await ui.open({ opponent: "friend" });
    await expect(ui.tray).toBeInViewport({ ratio: 1 });
    await ui.play(QUICK_WIN, "tap");
    await expect(ui.status).toContainText("Quarto!");
  });
});
