import { expect, pieceName, startServer, test } from "./support.js";

test.use({ expectedLog: /^Failed to load resource/ });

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
  await page.route("**/api", (route) => route.fulfill({ status: 503, json }), { times: 1 });
  await ui.open({ game: ":0" });
  await expect(ui.alert).toContainText("the server is busy");
  await ui.button("Try again").click();
  await expect(ui.status).toContainText("Your turn to place");
});
