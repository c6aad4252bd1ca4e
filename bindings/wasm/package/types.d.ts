/** `classic`: rows, columns and diagonals win. `squares`: 2x2 blocks win too. */
export type Rules = "classic" | "squares";
export type RulesName = Rules | "advanced" | "2x2";
export type Notation = "standard" | "escapade" | "one-based";
export type Status = "ongoing" | "won" | "drawn";

/** For the player to act: a draw, or a win or a loss in that many placements by both players. */
export type Value = "D" | `W${number}` | `L${number}`;

/** A piece from 0 to 15, or as a hex digit. An empty square is null, -1 or ".". */
export type Cell = number | string | null;
/** Sixteen cells, or four rows of four. A 17th cell is the piece in hand. */
export type Board = ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>>;
/** A position such as `"6.c./.5.0/89../12d.:e"`, or a game such as `":5 b3:c"`, which stands for its last position. */
export type Position =
  | string
  | Board
  | { board: Board | string; hand?: Cell; moves?: string | readonly string[]; rules?: RulesName }
  | { position: string; moves?: string | readonly string[]; rules?: RulesName }
  | { moves: string | readonly string[]; rules?: RulesName };

export interface LoadOptions {
  /** A text that names other rules is refused. The default is the rules that a text names, or else `classic`. */
  rules?: RulesName | undefined;
  /** Abandons the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface Options extends LoadOptions {
  /** How the position numbers its pieces. */
  from?: Notation | undefined;
  /** The rules of a text that names none. */
  default_rules?: RulesName | undefined;
}

export interface MoveOptions extends Options {
  /** A built-in player, such as `random`, `greedy` or `level:3`. The default is `perfect`. */
  agent?: string | undefined;
  /** Its time for this move, up to an hour. The default is no clock. */
  time_ms?: number | undefined;
  /** Breaks ties. The default is 0. */
  seed?: number | undefined;
}

export interface PuzzleOptions extends LoadOptions {
  /** The length of the win. The default is 3. */
  placements?: 1 | 3 | 5 | 7 | undefined;
  /** Chooses the puzzle. The default is 0. */
  seed?: number | undefined;
}

/** A completed line, and the traits that its pieces share. */
export interface Quarto {
  squares: string[];
  traits: string[];
}

export interface Analysis {
  position: string;
  rules: Rules;
  status: Status;
  value: Value;
  /** Every legal turn, best first. `b3:5` places on b3 and gives piece 5. */
  moves: { move: string; square: string | null; give: string | null; value: Value }[];
  /** Best play to the end. */
  line: string[];
  quartos: Quarto[];
}

export interface Move {
  move: string;
  /** Null where the move is a guess. */
  value: Value | null;
}

export interface Review {
  game: string;
  /** Where the game ends. */
  position: string;
  rules: Rules;
  status: Status;
  /** A blunder throws away a win or a draw. */
  moves: { move: string; value: Value; best: string; best_value: Value; blunder: boolean }[];
  warnings?: string[];
}

export interface Step {
  /** The placement or the gift that led here. It is null in the first step. */
  move: string | null;
  position: string;
  /** Who is to act, or has just ended the game. */
  player: 1 | 2;
  status: Status;
  quartos: Quarto[];
  /** Each line that any of `pieces` would complete on `square`. */
  threats: { squares: string[]; square: string; pieces: string[] }[];
}

export interface Game {
  game: string;
  rules: Rules;
  /** Who moved first and second, if the text says. */
  players?: [string, string | null];
  /** The first position, then one step for each placement and each gift. */
  steps: Step[];
}

export interface Proof {
  position: string;
  rules: Rules;
  value: Value;
  /** From each position that the winner may have to move in to the move, but for immediate wins. Empty for a draw. */
  strategy: Record<string, string>;
}

export interface Traps {
  position: string;
  rules: Rules;
  /** Each drawing move, hardest to answer first. `losing` of its `replies` lose, though none gives a winning piece. */
  moves: { move: string; replies: number; losing: number }[];
}

export interface Puzzle {
  position: string;
  rules: Rules;
  value: Value;
  /** The game that reached the position. */
  game: string;
}

/** An exact solver for Quarto. It searches in a worker, one request at a time. */
export class Engine {
  private constructor();
  static load(options?: LoadOptions): Promise<Engine>;
  /** The exact value of a position, and of each of its moves. */
  analyze(position: Position, options?: Options): Promise<Analysis>;
  /** A built-in player's move. */
  move(position: Position, options?: MoveOptions): Promise<Move>;
  /** Each move of a game beside the best one. */
  review(game: Position, options?: Options): Promise<Review>;
  /** A game step by step, so that you need no rules of your own. It never waits behind a search. */
  game(game: Position, options?: Options): Promise<Game>;
  /** The winner's whole strategy. */
  prove(position: Position, options?: Options): Promise<Proof>;
  /** How often the replies to each drawing move lose. */
  traps(position: Position, options?: Options): Promise<Traps>;
  /** A position with a forced win. */
  puzzle(options?: PuzzleOptions): Promise<Puzzle>;
  /** Frees the workers. Calls that are under way reject, and so do later ones. A process exits without this. */
  close(): void;
}

/** The engine refused a request. It is still usable. */
export class EngineError extends Error {
  private constructor();
  /** The protocol's code, such as `bad_position`, `illegal_move` or `bad_request`. */
  readonly code: string;
  /** The notation that would read the text, if there is one. */
  readonly from?: Notation | undefined;
}
