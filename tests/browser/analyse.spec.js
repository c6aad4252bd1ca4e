import { QUICK_WIN, SEESAW, analyze, askAll, expect, pieceName, test, valueName } from "./support.js";

/** Every square or piece on offer shows the value of its best move, and nothing else shows one. */
async function expectHints(ui, position, rules) {
  const best = new Map();
  for (const { square, give, value } of analyze(position, rules).moves.toReversed()) best.set(square ?? give, value);
  for (const [choice, value] of best) {
    const button = choice.length === 2 ? ui.square(choice) : ui.piece(choice);
    await expect(button).toHaveAccessibleName(new RegExp(`, ${valueName(value)}(, and .*)?$`));
    await expect(button).toHaveText(new RegExp(`^${valueName(value).replace(/ placements?/, "")}( \\d+%)?$`));
  }
  await expect(ui.page.locator(".hint")).toHaveCount(best.size);
}

for (const rules of ["classic", "squares"]) {
  test(`hints match \`analyze\` under the ${rules} rules, for squares and then for pieces`, async ({ ui }) => {
    const position = ".9.b/1.../..d./3.f4:8";
    await ui.open({ view: "analyse", game: position, rules });
    await expectHints(ui, position, rules);
    await ui.play("d2");
    await expectHints(ui, `${position} moves d2`, rules);
  });
}

test("hints appear in play only when asked for", async ({ ui, page }) => {
  await ui.open({ game: SEESAW });
  await expect(page.locator(".hint")).toHaveCount(0);
  await ui.button("Hints").click();
  await expectHints(ui, SEESAW);
  await ui.button("Hints").click();
  await expect(page.locator(".hint")).toHaveCount(0);
});

test("stepping along the best line ends as the value promised", async ({ ui }) => {
  const position = "6.c./.5.0/89../12d.:e";
  const { line } = analyze(position);
  await ui.open({ view: "analyse", game: position });
  await expect(ui.card("Position")).toContainText("Player 1 wins in 3 placements");
  await ui.button("Best move").click();
  await ui.expectGame(`${position} moves ${line[0]}`);
  await expect(ui.card("Position")).toContainText("Player 1 wins in 2 placements");
  await ui.button(/^Best line, move 2/).click();
  await ui.expectGame(`${position} moves ${line.join(" ")}`);
  await expect(ui.status).toContainText("Quarto! Player 1 wins");
});

test("the review names the deciding blunder, and trying the better move keeps the game", async ({ ui, page }) => {
  const beforeBlunder = SEESAW.replace(" c1:c", "");
  await ui.open({ view: "analyse", game: SEESAW });
  await expect(ui.card("Review")).toContainText("The game turned on move 4. Player 2 threw away a win.");
  await expect(ui.button(/a blunder$/)).toHaveCount(2);
  const chart = page.getByRole("img", { name: /^The value through the game/ });
  await expect(chart).toHaveAccessibleName(/after move 1: Player 2 wins .* after move 4: Player 1 wins/);
  await chart.locator("g").nth(1).click();
  await expect(ui.button(/^Move 1,/)).toHaveAttribute("aria-current", "step");

  await ui.button("Blunder on move 4").click();
  await ui.button("Try the better move").click();
  await ui.expectGame(`${beforeBlunder} ${analyze(beforeBlunder).line[0]}`);
  await page.reload();
  await ui.button("Back to the game").click();
  await ui.expectGame(SEESAW);
  await expect(ui.status).toContainText("The game turned on move 4.");

  // The review stays with a blunder that comes straight after another.
  await ui.open({ view: "analyse", game: ":5 b3:c a1:0 d2:b c4:6 a3:9 c1:e b2:1" });
  await ui.button("Try the better move").click();
  await ui.button("Back to the game").click();
  await expect(ui.card("Table")).not.toContainText("Side line");
  await expect(ui.button("Blunder on move 8")).toHaveAttribute("aria-pressed", "true");
});

test("each draw shows the share of its safe-looking replies that lose", async ({ ui }) => {
  const game = ":5 b3:c a1:0 d2:b c4:6 a3:9";
  const draws = analyze(game).moves.filter(({ value }) => value === "D");
  const shares = askAll(draws.map(({ move }) => ({ position: `${game} ${move}` }))).map(({ moves }, index) => {
    const safe = moves.filter(({ value }) => value !== "L2");
    return { ...draws[index], replies: safe.length, losing: safe.filter(({ value }) => value !== "D").length };
  });
  shares.sort((a, b) => b.losing / b.replies - a.losing / a.replies);
  const percent = ({ losing, replies }) => `${Math.round((100 * losing) / replies)}%`;
  await ui.open({ view: "analyse", game });
  for (const name of new Set(shares.map(({ square }) => square))) {
    await expect(ui.square(name)).toHaveText(`draws ${percent(shares.find(({ square }) => square === name))}`);
  }
  const [hardest] = shares;
  await expect(ui.status).toContainText(`hardest to hold after ${hardest.square}: ${percent(hardest)} of`);
  await ui
    .button(new RegExp(`^Draw: place on ${hardest.square}.* ${hardest.losing} of ${hardest.replies} lose`))
    .click();
  await ui.expectGame(`${game} ${hardest.move}`);
});

test("every blunder is explained, and going to one marks that move", async ({ ui }) => {
  const start = SEESAW.split(" ")[0];
  const [best] = analyze(start).moves;
  await ui.open({ view: "analyse", game: SEESAW, at: 6 });
  await ui.button("Go to the blunder").click();
  await expect(ui.button(/^Move 4,/)).toHaveAttribute("aria-current", "step");
  await ui.button("Blunder on move 1").click();
  await expect(ui.button(/^Move 1,/)).toHaveAttribute("aria-current", "step");
  await expect(ui.card("Review")).toContainText("Move 1 was a blunder. Player 1 threw away a win.");
  await expect(ui.card("Review")).toContainText(
    `Playedc3${pieceName("e")}${valueName(analyze(start).moves.find(({ move }) => move === "c3:e").value)}`,
  );
  await expect(ui.card("Review")).toContainText(`Better${best.move}${valueName(best.value)}`);
  await expect(ui.button(/^Move 2,/)).toContainText(pieceName("2"));

  await ui.button("Try the better move").click();
  await ui.expectGame(`${start} moves ${best.move}`);
  await expect(ui.card("Table")).toContainText("Side line");
  await expect(ui.button(/^Move 1, side line,/)).toBeVisible();
  await expect(ui.card("Review")).toContainText("Move 1 was a blunder.");
  await ui.button("Blunder on move 4").click();
  await ui.expectGame(SEESAW);
  await expect(ui.card("Table")).not.toContainText("Side line");
});

test("the fastest win has its ring, even where every choice wins", async ({ ui, page }) => {
  await ui.open({ view: "analyse", game: "1d8a/4973/650c/.2bf:e" });
  await expect(page.locator(".hint.best")).toHaveCount(1);
});

test.describe(() => {
  test.use({ expectedLog: /status of 400/ });

  test("Analyse takes a pasted game, or one of the site's own links in any words", async ({ ui, page }) => {
    await ui.open({ game: ":0 a1:2 b1:4 a2:6 b2", rules: "squares", opponent: "perfect", you: 2 });
    const link = page.url();
    await ui.tab("Analyse");
    await ui.radio("Classic").click();
    await ui.paste(SEESAW);
    await ui.expectGame(SEESAW);
    const spaced = link.replaceAll("+", " ");
    for (const text of [link, ` <${link}>\n`, `Hi!\nGame #3? See ${link}. Ada`, `(${spaced}) was fun`]) {
      await ui.button("Clear").click();
      await ui.settled();
      await ui.paste(text);
      await expect(ui.status).toContainText("Quarto! Engine wins a1 b1 a2 b2");
      expect(await ui.parameter("view")).toBe("analyse");
    }
    await expect(page.getByRole("textbox")).toHaveValue("");
    await ui.paste(`Try ${ui.url}/?view=setup&game=01../..../..../.....`);
    await ui.expectGame("01../..../..../....");
    await ui.paste(`${link} or ${ui.url}/?game=:5`);
    await expect(ui.alert).toContainText("the text has 2 links");
    await ui.paste(`${ui.url}/?view=rules`);
    await expect(ui.alert).toContainText("the link has no game in it");
    await ui.paste(`# From ${link}\n${QUICK_WIN}`);
    await ui.expectGame(QUICK_WIN);
  });
});
