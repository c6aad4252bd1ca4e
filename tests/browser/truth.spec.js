// The page's explanations, checked against what the command line makes of the moves that they speak of.

import { askAll, expect, pieceName, test, valueName } from "./support.js";

const DIGITS = [..."0123456789abcdef"];
const SQUARES = [..."1234"].flatMap((row) => [..."abcd"].map((column) => column + row));
const LINE = /row \d|column [a-d]|the \w\d–\w\d (?:block|diagonal)/g;

function squaresOf(line) {
  const [kind, name] = line.split(" ");
  if (kind !== "the") return SQUARES.filter((square) => square.includes(name));
  const [first, last] = name.split("–").map((square) => SQUARES.indexOf(square));
  const indices = line.endsWith("block")
    ? [first, first + 1, last - 1, last]
    : [0, 1, 2, 3].map((n) => first + (n * (last - first)) / 3);
  return indices.map((index) => SQUARES[index]);
}

/**
 * Each claim is a text and the board that it speaks of. Every piece that the text names, tried on the empty squares of
 * its lines, must complete one of them, by a trait that the text gives it. Returns how many texts claimed anything.
 */
function expectTrue(claims, rules) {
  const trials = claims.flatMap(({ text, position }) => {
    const board = position.split(":")[0];
    const [, subject, square, rest] =
      /(every piece left|the [a-z ]+? piece)(?: on (\w\d))? completes ([^.]*)/i.exec(text) ?? [];
    if (!subject) return [];
    const pieces = DIGITS.filter((piece) =>
      /every/i.test(subject) ? !board.includes(piece) : subject.includes(pieceName(piece)),
    );
    const lines = rest.match(LINE).map(squaresOf);
    const traits = rest.match(/(?<=\(all )[^)]*/g);
    const squares = square ? [square] : lines.flat();
    const empty = squares.filter((square) => board.replaceAll("/", "")[SQUARES.indexOf(square)] === ".");
    return pieces.map((piece) => ({
      text,
      lines,
      traits,
      games: empty.map((square) => `${board}:${piece} moves ${square}`),
    }));
  });
  const replies = askAll(trials.flatMap(({ games }) => games.map((position) => ({ op: "game", position, rules }))));
  for (const { text, lines, traits, games } of trials) {
    const made = replies.splice(0, games.length).flatMap(({ steps }) => steps[1].quartos);
    expect(
      lines.some((line, index) =>
        made.some(
          (quarto) =>
            String(quarto.squares) === String(line) && quarto.traits.some((trait) => traits[index].includes(trait)),
        ),
      ),
      `${text} ${games}`,
    ).toBe(true);
  }
  return claims.filter(({ text }) => text.includes("completes")).length;
}

function puzzles(rules, count) {
  const requests = Array.from({ length: count }, (_, seed) => ({
    op: "puzzle",
    placements: [3, 5, 1][seed % 3],
    seed,
    rules,
  }));
  return askAll(askAll(requests).map(({ position }) => ({ op: "analyze", position, rules })));
}

for (const rules of ["classic", "squares"]) {
  test(`every try at 30 puzzles is judged and explained truly, under the ${rules} rules`, async ({ ui, page }) => {
    const tries = puzzles(rules, 30).flatMap((puzzle, index) =>
      puzzle.moves.map((move) => ({ ...move, puzzle, index })),
    );
    const timelines = askAll(
      tries.map(({ puzzle, move }) => ({ op: "game", position: `${puzzle.position} moves ${move}`, rules })),
    );
    const analyses = [...new Set(tries.map(({ puzzle }) => puzzle))];
    await ui.open({ view: "rules" });
    // As text, which Playwright hands over far faster.
    const input = JSON.stringify([analyses, tries.map(({ index }, at) => [index, timelines[at].steps])]);
    const output = await page.evaluate(async (input) => {
      const [{ firstMistake }, { completion, noSafeGift }] = await Promise.all([
        import("./judge.js"),
        import("./explain.js"),
      ]);
      const [analyses, games] = JSON.parse(input);
      const said = games.map(([index, steps]) => ({
        mistake: firstMistake(
          steps,
          () => analyses[index],
          (value, best) => value === best,
        ),
        texts: steps.map((step) => completion(step) || noSafeGift(step)),
      }));
      return JSON.stringify(said);
    }, input);

    const said = JSON.parse(output);
    // A gift is worth what its hint says, which is from the analysis after the placement.
    const placed = [...new Set(timelines.map(({ steps }) => steps[1].position))];
    const gifts = askAll(placed.map((position) => ({ op: "analyze", position, rules })));
    const expected = tries.map(({ puzzle, square, give, value }, at) => {
      const best = puzzle.moves.find((move) => move.square === square).value;
      const gift = gifts[placed.indexOf(timelines[at].steps[1].position)].moves.find((move) => move.give === give);
      const mistake = best === puzzle.value ? value !== best && { to: 2, value: gift.value } : { to: 1, value: best };
      // There is something to say just where the next placement wins.
      return { mistake: mistake || null, speaks: [puzzle.value === "W1", best === "L2", value === "L2"] };
    });
    expect(
      said.map(({ mistake, texts }) => ({ mistake, speaks: [0, 1, 2].map((step) => Boolean(texts[step])) })),
    ).toEqual(expected);
    const claims = said.flatMap(({ texts }, at) =>
      texts.map((text, step) => ({ text, position: timelines[at].steps[step].position })),
    );
    const distinct = new Map(claims.map((claim) => [claim.position, claim]));
    expect(expectTrue([...distinct.values()], rules)).toBeGreaterThan(300);
  });

  test(`the words on the screen are true, under the ${rules} rules`, async ({ ui }) => {
    const claims = [];
    const claim = async (part, game, back) => {
      const [{ steps }] = askAll([{ op: "game", position: game, rules }]);
      claims.push({ text: await part.innerText(), position: steps.at(back).position });
    };
    for (const { position, value, moves } of puzzles(rules, 3)) {
      await ui.open({ view: "puzzle", game: position, rules });
      const wrong = moves.find((move) => moves.every((other) => other.square !== move.square || other.value !== value));
      await ui.play(wrong.square);
      await expect(ui.status).toContainText(valueName(wrong.value));
      await claim(ui.status, `${position} moves ${wrong.square}`, -1);
      await ui.button("Give up").click();
      await expect(ui.status).toContainText("The answer");
      const game = await ui.parameter("game");
      const [review] = askAll([{ op: "review", position: game, rules }]);
      expect(review.moves.filter((move) => move.value !== move.best_value)).toEqual([]);
      const why = ui.card("Why it wins").locator("p").last();
      await claim(why, game, -2);
      const named = (await why.innerText()).match(LINE).map(squaresOf);
      for (const { squares } of askAll([{ position: game, rules }])[0].quartos) expect(named).toContainEqual(squares);
    }
    expect(expectTrue(claims, rules)).toBeGreaterThanOrEqual(3);
  });
}
