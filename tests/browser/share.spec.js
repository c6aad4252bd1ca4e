import { SEESAW, askAll, expect, startServer, test } from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const NAME = `Ada ${MARKUP}`;

test.use({ expectedLog: /status of (400|413)/ });

test(
  "pasted text is loaded, or refused with its cause and shown only as text",
  { tag: "@both" },
  async ({ ui, page }) => {
    await ui.open({ view: "setup" });
    await ui.paste(`:0 ${MARKUP.replaceAll(" ", "/")}`);
    await expect(ui.alert).toContainText('move 2: "<img/src=x');
    await expect(page.locator("main img")).toHaveCount(0);
    await ui.paste("x".repeat(70_000));
    await expect(ui.alert).toContainText("far too long");
    await ui.paste('"8--- -3-- ---- ---C:5"');
    await ui.expectGame("8.../.3../..../...c:5");
    await ui.paste(`# From the club\n${SEESAW.toUpperCase()}\n`);
    await expect(ui.card("Review")).toContainText("move 4");
  },
);

test("the paste box takes grids, objects and spreadsheets, and names a notation that it cannot", async ({ ui }) => {
  const rows = ["|  6 | -1 | 12 | -1 |", "| -1 |  5 | -1 |  0 |", "|  8 |  9 | -1 | -1 |", "|  1 |  2 | 13 | -1 |"];
  await ui.open({ view: "setup" });
  for (const [text, hand] of [
    [["", ...rows, "\nSelected piece: 14"].join("\n -------------------\n"), "e"],
    ['{"board": [[6, -1, 12, -1], [-1, 5, -1, 0], [8, 9, -1, -1], [1, 2, 13, -1]], "piece": 3}', "3"],
    ["Club night\nposition;hand\n6.c./.5.0/89../12d.;15\n", "f"],
  ]) {
    await ui.paste(text);
    await ui.expectGame(`6.c./.5.0/89../12d.:${hand}`);
  }
  await ui.paste("0 CDF894126BA7E53");
  await expect(ui.alert).toContainText("Escapade");
  await expect(ui.alert).not.toContainText("--from");
});

test("a pasted or copied game keeps its rules and its players", async ({ ui, page, context }) => {
  const won = ":0 a1:2 b1:4 a2:6 b2";
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.clock.install();
  await ui.open({ view: "analyse", rules: "classic" });
  await ui.paste(`${won} Quarto!  # game 2, squares rules; ${NAME} started; Bob followed; ${NAME} won`);
  await ui.expectGame(won);
  expect(await ui.parameter("rules")).toBe("squares");
  await expect(ui.status).toContainText(`Quarto! ${NAME} wins`);
  await expect(ui.card("Table")).toContainText(`${NAME} v Bob`);
  await expect(page.locator("main img")).toHaveCount(0);
  await ui.button("Copy game").click();
  await expect(ui.button("Copied")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(askAll([{ op: "game", position: copied }])).toMatchObject([
    { game: won, rules: "squares", players: [NAME, "Bob"] },
  ]);
  await page.clock.fastForward(2000);
  await expect(ui.button("Copy game")).toBeVisible();
  await ui.paste("board = [[6, -1, 12, -1], [-1, 5, -1, 0], [8, 9, -1, -1], [1, 2, 13, -1]]");
  await ui.expectGame("6.c./.5.0/89../12d.");
  expect(await ui.parameter("rules")).toBe("squares");
});

test(
  "a copied link, a reload, back and forward all show the same state",
  { tag: "@both" },
  async ({ ui, page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await ui.open({ game: SEESAW, opponent: "friend", hints: 1 });
    await ui.button(/^Move 2,/).click();
    await expect(page.locator(".hint").first()).toBeVisible();
    // The static site's news comes when it will, and is no part of the state.
    const shown = async () => (await ui.card("Table").ariaSnapshot()).replace(/(?<=Classic rules).*/, "");
    const table = await shown();
    const expectSame = async () => {
      await expect.poll(shown).toBe(table);
      await expect(ui.button(/^Move \d/)).toHaveCount(4);
    };
    await ui.button("Copy link").click();
    await expect(ui.button("Copied")).toBeVisible();
    const link = await page.evaluate(() => navigator.clipboard.readText());

    await page.reload();
    await expectSame();
    await ui.tab("Rules");
    await page.goBack();
    await expectSame();
    await page.goForward();
    await expect(page.getByRole("heading", { name: "Four alike is a Quarto" })).toBeVisible();
    await ui.open();
    await page.goto(link);
    await expectSame();
  },
);

test("a bad link says what is wrong, and leaves a board to play on", { tag: "@both" }, async ({ ui, page }) => {
  await ui.open({ game: ":0 a1:1 a1:2", view: MARKUP, rules: MARKUP, at: -1 });
  await expect(ui.alert).toContainText("move 3 (a1:2): a1 is occupied");
  await expect(ui.alert).toContainText(/“at” must be .*“view” must be .*“rules” must be/);
  await expect(page.locator("main img")).toHaveCount(0);
  await ui.play(":5");
  await expect(ui.alert).toBeEmpty();
  await expect(ui.status).toContainText("Your turn to place");
});

test("a link without rules takes the server's", async ({ ui }) => {
  const server = await startServer("--rules", "squares");
  try {
    await ui.open({}, server.url);
    await expect(ui.card("Table")).toContainText("Squares rules");
  } finally {
    await server.stop();
  }
});
