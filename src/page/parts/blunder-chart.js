// A bar for each of the latest games, as tall as its blunders.

import { h } from "../dom.js";
import { counted, dateInWords } from "../words.js";

const GAMES_SHOWN = 30;
/** The games that one average is taken over. */
const RUN = 10;
const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [300, 96, 18, 10, 18];

/** @param {{time: number, count: number}[]} games Earliest first. */
export function blunderChart(games) {
  const shown = games.slice(-GAMES_SHOWN);
  const most = Math.max(2, ...shown.map(({ count }) => count));
  const spacing = (WIDTH - LEFT - 6) / Math.max(shown.length, RUN);
  const y = (/** @type {number} */ count) => HEIGHT - BOTTOM - (count / most) * (HEIGHT - BOTTOM - TOP);
  const bars = shown.map(({ time, count }, index) =>
    h(
      "rect.bar",
      // A game with none still has a foot.
      { x: LEFT + index * spacing + 1, y: y(count) - 1, width: spacing - 2, height: y(0) - y(count) + 2, rx: 1 },
      h("title", {}, `${dateInWords(time)}: ${counted(count, "blunder")}`),
    ),
  );
  const label = `Blunders in each game, earliest first: ${shown.map(({ count }) => count).join(", ")}`;
  const [latest, earlier] = [games.slice(-RUN), games.slice(0, -RUN)];
  return [
    h(
      "svg.chart.bars",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      [0, most].flatMap((count) => [
        h("path.axis", { d: `M${LEFT} ${y(count)}H${WIDTH - 6}` }),
        h("text", { x: 5, y: y(count) + 3.5 }, String(count)),
      ]),
      bars,
      h("text", { x: LEFT, y: HEIGHT - 4 }, `Since ${dateInWords(shown[0].time)}`),
    ),
    h(
      "p",
      {},
      games.length > 1
        ? `${average(latest)} a game in your last ${latest.length} games`
        : `${counted(games[0].count, "blunder")} in your one game`,
      earlier.length > 0 ? `, and ${average(earlier)} in the ${earlier.length} before.` : ".",
    ),
  ];
}

/** @param {{count: number}[]} games */
function average(games) {
  return (games.reduce((sum, { count }) => sum + count, 0) / games.length).toFixed(1);
}
