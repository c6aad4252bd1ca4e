// The page as a player sees it.

import { execFileSync } from "node:child_process";

import { expect } from "@playwright/test";

import { BINARY, test as base } from "./hosts.js";

export { startServer } from "./hosts.js";
export { expect };

/** Player 1 can win, but throws that away with move 1; player 2 throws the win back with move 4. */
export const SEESAW = "...5/b.../3..8/..f9:d moves c3:e c2:2 d2:1 c1:c";
/** Player 1 wins with four light and solid pieces in the top row. */
export const QUICK_WIN = ":0 a1:2 b1:4 c1:6 d1";
/** A win in 3, by a2:1 alone. Every other square loses. */
export const PUZZLE = ".d8a/.973/650c/.2bf:4";

/** What the command line says, to check the page against. */
export function analyze(position, rules = "classic") {
  return JSON.parse(execFileSync(BINARY, ["analyze", position, "--json", "--rules", rules], { encoding: "utf8" }));
}

/** The command line's replies to many requests of the engine protocol. */
export function askAll(requests) {
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
  const output = execFileSync(BINARY, ["engine"], { input, encoding: "utf8", maxBuffer: Infinity });
  return output.split("\n", requests.length).map((line) => JSON.parse(line));
}

export function valueName(value) {
  const count = value.slice(1);
  return value === "D"
    ? "draws"
    : `${value[0] === "W" ? "wins" : "loses"} in ${count} placement${count > 1 ? "s" : ""}`;
}

export function pieceName(digit) {
  const has = (bit) => parseInt(digit, 16) & bit;
  return `${has(1) ? "dark" : "light"} ${has(2) ? "tall" : "short"} ${has(4) ? "square" : "round"} ${has(8) ? "hollow" : "solid"}`;
}

class Ui {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.status = page.getByRole("status");
    this.alert = page.getByRole("alert");
    this.board = page.getByRole("group", { name: "Board" });
    this.tray = page.getByRole("group", { name: "Pieces to give" });
  }

  async open(state = {}, url = this.url) {
    await this.page.goto(`${url}/?${new URLSearchParams(state)}`);
    await this.page.locator("main .card").first().waitFor();
  }

  square(name) {
    return this.board.getByRole("button", { name: new RegExp(`^${name},`) });
  }

  piece(digit) {
    return this.tray.getByRole("button", { name: pieceName(digit) });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  card(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  radio(name) {
    return this.page.getByRole("radio", { name, exact: true });
  }

  async tab(name) {
    const link = this.page.getByRole("link", { name, exact: true });
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "page");
  }

  /** Makes these choices in the dialog that a button opens, and starts the game. */
  async newGame(choices = [], opener = "New game") {
    await this.button(opener).click();
    for (const name of choices) await this.page.getByRole("dialog").getByRole("radio", { name, exact: true }).click();
    await this.button("Start").click();
    await this.settled();
  }

  /** The entries of Earlier games, or the one of a game. */
  earlier(game) {
    return this.card("Earlier games").locator(game ? `.game[title="${game}"]` : ".game");
  }

  async paste(text) {
    await this.page.getByLabel("A position or a game").fill(text);
    await this.button("Load").click();
    await this.settled();
  }

  /** The site in another tab of the same browser, which is also how a later visit finds it. */
  async another(state) {
    const ui = new Ui(await this.page.context().newPage(), this.url);
    await ui.open(state);
    return ui;
  }

  /** Plays moves with the mouse, or with `tap`. */
  async play(moves, how = "click") {
    for (const half of moves.split(/ |(?=:)/)) {
      await (half.startsWith(":") ? this.piece(half[1]) : this.square(half))[how]();
      await this.settled();
    }
  }

  settled() {
    return expect(this.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  }

  parameter(name) {
    return this.page.evaluate((name) => new URLSearchParams(location.search).get(name), name);
  }

  expectGame(game) {
    return expect.poll(() => this.parameter("game")).toBe(game);
  }
}

export const test = base.extend({
  /** The browser itself logs each failed request, so a test that causes one says so here. */
  expectedLog: [null, { option: true }],
  /** Every test also checks that the console stays clean, and that nothing is loaded from elsewhere. */
  ui: async ({ page, server, expectedLog }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => expectedLog?.test(message.text()) || faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).hostname === "127.0.0.1" || faults.push(request.url()));
    await use(new Ui(page, server.url));
    expect(faults).toEqual([]);
  },
});
