import { PUZZLE, analyze, askAll, expect, pieceName, test } from "./support.js";

test(
  "a generated puzzle rejects a wrong move and is solved by the right ones",
  { tag: "@both" },
  async ({ ui, page }) => {
    await ui.open();
    await ui.tab("Puzzles");
    await expect(ui.card("Puzzle")).toContainText("Find the win in 3 placements");
    const puzzle = await ui.parameter("game");
    const { value, moves } = analyze(puzzle);
    expect(value).toBe("W3");

    const worst = moves.at(-1);
    await ui.play(worst.square);
    if (moves.some(({ square, value }) => square === worst.square && value === "W3")) await ui.play(`:${worst.give}`);
    await expect(ui.status).toContainText("Not this one");
    await ui.button("Take it back").click();
    await expect(ui.status).toContainText("Your turn");

    await ui.open({ view: "puzzle", game: puzzle, rules: "classic", hints: 0 });
    await ui.play(moves[0].move);
    await expect(ui.status).toContainText("Your turn to place");
    await page.reload();
    await ui.play(analyze(await ui.parameter("game")).line[0]);
    await expect(ui.status).toContainText("Solved!");
  },
);

test("a puzzle of another length, under the other rules, can be given up on", async ({ ui, page }) => {
  await ui.open({ view: "puzzle", rules: "squares" });
  await expect(ui.status).toContainText("wins in 3 placements");
  await page.getByRole("radio", { name: "Win in 1" }).click();
  await expect(ui.card("Puzzle")).toContainText("Find the win in 1 placement");
  expect(analyze(await ui.parameter("game"), "squares").value).toBe("W1");
  await ui.button("Give up").click();
  await expect(ui.status).toContainText("The answer");
  await expect(ui.board.getByRole("button", { name: "in the winning line" }).first()).toBeVisible();
});

test("the next puzzle keeps its length after a reload", async ({ ui, page }) => {
  await ui.open({ view: "puzzle" });
  await ui.radio("Win in 1").click();
  await expect(ui.card("Puzzle")).toContainText("Find the win in 1 placement");
  await page.reload();
  await expect(ui.card("Puzzle")).toContainText("Find the win in 1 placement");
  await ui.radio("Squares").click();
  await expect(page).toHaveURL(/rules=squares&game=/);
  expect(analyze(await ui.parameter("game"), "squares").value).toBe("W1");
});

test("a link to a position without a win says so", async ({ ui }) => {
  await ui.open({ view: "puzzle", game: "2769/31fa/85.e/4cb.:0" });
  await expect(ui.status).toContainText("No puzzle here");
});

test("a wrong square is called wrong at once, and hints then lead to the answer", async ({ ui }) => {
  await ui.open({ view: "puzzle", rules: "classic", game: PUZZLE });
  await ui.play("a1");
  await expect(ui.status).toHaveText(
    "Not this one That loses in 2 placements: every piece left completes row 2 (all dark) or row 4 (all tall).",
  );
  await expect(ui.piece("1")).toBeDisabled();
  await ui.button("Hints").click();
  await expect(ui.square("a2")).toHaveAccessibleName("a2, empty, wins in 3 placements");
  await ui.button("Hints").click();
  await expect(ui.square("a2")).toHaveAccessibleName("a2, empty");
  await ui.button("Give up").click();
  await expect(ui.status).toHaveText(`The answer Place on a2, give ${pieceName("1")}.`);
});

test("a wrong gift is refuted, on the board too, and the win says why it is forced", async ({ ui }) => {
  await ui.open({ view: "puzzle", game: PUZZLE });
  await ui.play("a2:e");
  await expect(ui.status).toContainText("That loses in 1 placement:");
  await expect(ui.status).toContainText(`the ${pieceName("e")} piece on a1 completes row 1 (all hollow)`);
  await expect(ui.square("a1")).toHaveAccessibleName("a1, empty, the refutation");
  await ui.button("Refutation, move 1: place on a1").click();
  await expect(ui.square("a1")).toHaveAccessibleName(/in the winning line$/);
  await expect(ui.status).toContainText("Not this one");
  await ui.button("Take it back").click();
  await ui.expectGame(`${PUZZLE} moves a2`);
  await ui.play(":1 a4");
  await expect(ui.status).toHaveText(
    "Solved! a4 b4 c4 d4 are all tall. After a1, every piece left completes row 4 (all tall).",
  );
  await expect(ui.card("Why it wins")).toContainText(`On move 2, wherever the engine puts the ${pieceName("1")} piece`);
});

test("giving up is on offer at every point, and is never called solving", async ({ ui, page }) => {
  for (const tried of ["", "a1", "a2", "a2:e", "a2:1"]) {
    await ui.open({ view: "puzzle", game: PUZZLE });
    if (tried) await ui.play(tried);
    await ui.button("Give up").click();
    await ui.expectGame(`${PUZZLE} moves a2:1 a1:e a4`);
  }
  await ui.button(/^The win, move 3/).click();
  await page.reload();
  await expect(ui.status).toHaveText(/^The answer .* every piece left completes row 4 \(all tall\)\.$/);
  await expect(page.getByRole("main")).not.toContainText("Solved");
});

test("a shared puzzle opens unsolved, from the button or from the address bar", async ({ ui, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await ui.open({ view: "puzzle", game: PUZZLE, hints: 1 });
  await ui.play("a2:1 a4");
  await ui.button("Copy link").click();
  await expect(ui.button("Copied")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).not.toContain("moves");
  for (const link of [copied, page.url()]) {
    const friend = await ui.another(new URL(link).searchParams);
    await expect(friend.status).toContainText("Find the square that wins in 3 placements");
    await expect(friend.square("a2")).toHaveAccessibleName("a2, empty");
  }
  await page.reload();
  await expect(ui.status).toContainText("Solved!");
});

test("a refutation is played out in words, which name the line that lights up", async ({ ui }) => {
  await ui.open({ view: "puzzle", rules: "squares", game: "95.2/c.d6/..83/f7..:1" });
  await ui.play("c4");
  await expect(ui.status).toContainText("every piece left completes column c (all short) or");
  await ui.button("Play it out").click();
  await expect(ui.status).toHaveText(`Not this one Your best try: place on c4, give ${pieceName("0")}.`);
  await ui.button("Play it out").click();
  await expect(ui.status).toContainText("c1 c2 c3 c4 are all short. After c4, every piece left completes column c");
  await expect(ui.square("c1")).toHaveAccessibleName(/in the winning line$/);
  await expect(ui.button("Play it out")).toBeDisabled();
});

test("any defence to a long win gets the proof's answer, and fails", { tag: "@both" }, async ({ ui }) => {
  await ui.open({ view: "puzzle", game: "..31/ad../..8./4..f:2" });
  await ui.button("Give up").click();
  await ui.button("Try a defence").click();
  await expect(ui.status).toContainText("you lose within 6 placements");
  const position = await ui.parameter("game");
  const [{ strategy }] = askAll([{ op: "prove", position }]);
  const lasting = analyze(position).moves.filter(({ value }) => value !== "L2");
  await expect(ui.button(/^Defence:/)).toHaveCount(lasting.length);

  const { move } = lasting.at(-1);
  const answer = strategy[analyze(`${position} moves ${move}`).position];
  await ui.play(move);
  await ui.expectGame(`${position} moves ${move} ${answer}`);
  await expect(ui.status).toContainText(`The answer: place on ${answer.slice(0, 2)}, give ${pieceName(answer[3])}.`);
  await ui.play(analyze(await ui.parameter("game")).moves.at(-1).move);
  await expect(ui.status).toContainText("That defence fails");
  await ui.button("Start again").click();
  await ui.expectGame(position);
  await ui.button("Done").click();
  await expect(ui.status).toContainText("The answer");
});
