// On a phone the cards are below the table, and the page scrolls between the two.

/** The position that the table last showed. */
let shown = "";

/** Whether the cards have most of the screen. */
export function isPastTable() {
  const table = document.querySelector(".table")?.getBoundingClientRect();
  return table !== undefined && table.top < -table.height / 4;
}

export function showCards() {
  document.querySelector(".details")?.scrollIntoView();
}

export function showTable() {
  if ((document.querySelector(".table")?.getBoundingClientRect().top ?? 0) < 0) scrollTo(0, 0);
}

/** A control in a card may have changed the board, out of sight. @param {string} position */
export function followPosition(position) {
  if (position !== shown) showTable();
  shown = position;
}
