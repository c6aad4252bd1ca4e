// The one place where a game gets its opponent, its sides and its rules.

import { h } from "../dom.js";
import { fresh } from "../navigation.js";
import { findGame } from "../record/games.js";
import { BLANK, OPPONENTS, RULES, USUAL_OPPONENT, isAgainstEngine } from "../state.js";
import { rulesInWords } from "../words.js";
import { button, choice, field, row } from "./controls.js";
/** @import {App, Settings} from "../app.js" */

const LEVELS = Object.fromEntries(
  Object.keys(OPPONENTS)
    .filter((opponent) => isAgainstEngine({ opponent }))
    .map((opponent) => [opponent, opponent.replace("level:", "").replace("perfect", "Perfect")]),
);

/** @type {Record<string, string>} */
const RULES_NOTES = { classic: "Lines of four win.", squares: "A 2×2 block wins too." };

/** The choices so far, while the dialog is open. @type {(Settings & {game: string, level: string}) | null} */
let draft = null;

/** @param {App} app @param {() => string} [position] Where to start, under the rules on show. */
export function askForGame(app, position) {
  return app.act(() => {
    const { settings, state } = app;
    const level = isAgainstEngine(settings) ? settings.opponent : USUAL_OPPONENT;
    draft = { ...settings, level, game: BLANK.game };
    if (position) draft = { ...draft, game: position(), rules: state.rules, you: BLANK.you };
  });
}

export function closeNewGame() {
  draft = null;
}

/** @param {App} app */
export function newGameDialog(app) {
  if (!draft) return null;
  const { game, level, ...settings } = draft;
  const [isEngine, isWhole] = [isAgainstEngine(settings), game === BLANK.game];
  const set = (/** @type {Partial<typeof draft>} */ change) => {
    draft = draft && { ...draft, ...change };
    app.redraw();
  };
  const close = () => {
    closeNewGame();
    app.redraw();
  };
  const start = () => {
    closeNewGame();
    app.prefer(isWhole ? settings : { opponent: settings.opponent });
    return app.act(async () => {
      await app.show({ ...fresh(app, "play"), ...settings, you: isEngine ? settings.you : BLANK.you, game });
      app.displaced = [];
    });
  };
  const running = app.store.state("play");
  const against = choice(
    "Opponent",
    { engine: "The engine", friend: "A friend here" },
    isEngine ? "engine" : "friend",
    (kind) => set({ opponent: kind === "engine" ? level : kind }),
  );
  const levels = choice("Level", LEVELS, level, (level) => set({ level, opponent: level }), !isEngine);
  const sides = choice(
    "You go",
    { 1: "First", 2: "Second" },
    String(settings.you),
    (you) => set({ you: Number(you) }),
    !isEngine,
  );
  return h(
    "dialog",
    { "aria-labelledby": "new-game", onclose: close },
    h(
      "div.card",
      {},
      h("h2", { id: "new-game" }, isWhole ? "New game" : "Play from this position"),
      field("Opponent", against, isEngine ? "You play the computer." : "Two share this screen."),
      field("Level", levels, OPPONENTS[level]),
      field("You go", sides, isWhole ? "The first gives a piece." : "The first acts here."),
      isWhole
        ? field(
            "Rules",
            choice("Rules", RULES, settings.rules, (rules) => set({ rules })),
            RULES_NOTES[settings.rules],
          )
        : h("p.note", {}, `It keeps its ${rulesInWords(settings.rules)}.`),
      running &&
        findGame(app.book, running)?.isOver === false &&
        h("p.note", {}, "Your unfinished game stays under Earlier games."),
      row(button("Cancel", close), button("Start", start, true)),
    ),
  );
}
