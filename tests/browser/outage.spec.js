import { expect, pieceName, startServer, test } from "./support.js";

test.use({ expectedLog: /^Failed to load resource/ });

/** Holds back every request to the engine until the function that it returns is called. */
async function stall(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/api", (route) => released.then(() => route.continue()));
  return release;
}

/** Presses what may not look ready yet, as a quick player does. */
async function hurry(...buttons) {
  for (const button of buttons) await button.click({ force: true });
}

test("when the server goes away mid-game, the game is kept and goes on once it is back", async ({ ui, page }) => {
  const doomed = await startServer();
  try {
    await ui.open({ game: ":0 a1:1", opponent: "level:2" }, doomed.url);
    await ui.play("b2");
  } finally {
    await doomed.stop();
  }
  await ui.play(":7");
  await expect(ui.alert).toContainText("The server is not answering. Your game is kept");
  await expect(ui.square("b2")).toHaveAccessibleName(`b2, ${pieceName("1")}, last move`);
  await ui.expectGame(":0 a1:1 b2");

  // Another program may have taken the port by now, so the suite's server stands in for a restart.
  await page.route("**/api{,/**}", async (route) => {
    const url = route.request().url().replace(doomed.url, ui.url);
    await route.fulfill({ response: await route.fetch({ url, headers: {} }) });
  });
  await ui.button("Try again").click();
  await expect(ui.status).toContainText("Your turn to place");
  await expect(ui.alert).toBeEmpty();
  expect(await ui.parameter("game")).toMatch(/^:0 a1:1 b2:7 \w\d:\w$/);
});

test("an engine that is too busy to move can be asked again", async ({ ui, page }) => {
  const json = { error: "the server is busy; try again shortly", code: "busy" };
  let refusals = 1;
  await page.route("**/api", (route) =>
    route.request().postDataJSON().op === "move" && refusals-- > 0
      ? route.fulfill({ status: 503, json })
      : route.continue(),
  );
  await ui.open({ game: ":0" });
  await expect(ui.alert).toContainText("the server is busy");
  await ui.button("Try again").click();
  await expect(ui.status).toContainText("Your turn to place");
});

test("over a slow link, moves, undo and tabs all apply, in order", async ({ ui, page }) => {
  await ui.open({ opponent: "friend" });
  const release = await stall(page);
  await hurry(ui.piece("0"), ui.piece("1"), ui.square("a1"), ui.piece("2"), ui.square("b1"), ui.button("Undo"));
  await hurry(page.getByRole("link", { name: "Set up" }), ui.square("d4"));
  await expect(ui.card("Table")).toContainText("Waiting for the engine");
  release();
  await expect(ui.status).toContainText("Pick up a piece");
  await ui.tab("Play");
  await ui.expectGame(":0 a1:2 b1");
  expect(await ui.parameter("at")).toBe("3");
});

test("over a slow link, the editor drops no tap", async ({ ui, page }) => {
  await ui.open({ view: "setup" });
  const release = await stall(page);
  await hurry(ui.piece("8"), ui.square("a1"), ui.piece("3"), ui.square("b2"), ui.square("a1"), ui.square("d4"));
  await hurry(ui.piece("5"), ui.button(/^In hand/), ui.button("Analyse"));
  release();
  await expect(ui.status).toContainText("Player 1 to place");
  await ui.expectGame("..../.3../..../...8:5");
});

test("a stalled move, or a stalled reply, shows and then offers to try again", async ({ ui, page }) => {
  await page.clock.install();
  await ui.open();
  const stalled = new Set();
  await page.route("**/api", (route) => {
    const { op } = route.request().postDataJSON();
    return stalled.has(op) ? route.continue() : void stalled.add(op);
  });
  await ui.piece("7").click();
  for (const op of ["game", "move"]) {
    await expect.poll(() => stalled.has(op)).toBe(true);
    await expect(ui.card("Table")).toContainText("Waiting for the engine");
    await page.clock.fastForward(6000);
    await expect(ui.alert).toContainText("The engine is taking a long time");
    await ui.button("Try again").click();
  }
  await expect(ui.status).toContainText("Your turn to place");
  await expect(ui.alert).toBeEmpty();
  expect(await ui.parameter("game")).toMatch(/^:7 \w\d:\w$/);
});

test("the page stops saying that it is waiting once a slow reply has come", async ({ ui, page }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/api", async (route) => {
    if (route.request().postDataJSON().op === "move") await released;
    await route.continue();
  });
  await ui.open({ game: ":0" });
  await expect(ui.card("Table")).toContainText("Waiting for the engine");
  release();
  await expect(ui.status).toContainText("Your turn to place");
  expect(await ui.card("Table").textContent()).not.toContain("Waiting");
});
