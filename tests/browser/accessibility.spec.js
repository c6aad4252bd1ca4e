import AxeBuilder from "@axe-core/playwright";

import { QUICK_WIN, SEESAW, expect, test } from "./support.js";

/** Each screen, and something that only appears once it is complete. */
const SCREENS = [
  [{ game: QUICK_WIN, you: "nobody" }, ".notice"],
  [{ view: "analyse", game: SEESAW, at: 5 }, "main:has(.chart) .hint"],
  [{ view: "puzzle", game: "6.c./.5.0/89../12d.:e", hints: 1 }, ".hint"],
  [
    { view: "analyse", game: SEESAW.replace("c1:c", "c1"), original: SEESAW.replace("c1:c", "a1") },
    "main:has(.chart) .hint",
  ],
  [{ view: "setup", game: "8.../.3../..../...c:5" }, "textarea"],
  [{ view: "defend", game: "..31/ad../..8./4.2f:5" }, ".line"],
  [{ view: "record" }, ".earlier"],
  [{ view: "rules" }, ".lessons"],
  [{ view: "rules" }, "dialog", "Play a game"],
];

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test.describe(`${colorScheme}, ${width} px wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 800 } });

    test("no screen has a finding from axe, or is wider than the window", async ({ ui, page }) => {
      for (const [state, landmark, button] of SCREENS) {
        await ui.open(state);
        if (button) await ui.button(button).click();
        await page.locator(landmark).first().waitFor();
        // The page has no frames, which is all that the slower mode is for.
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const findings = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
        expect.soft(findings, JSON.stringify(state)).toEqual([]);
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      }
    });
  });
}
