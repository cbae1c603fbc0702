/**
 * A board: text in any form that the `slidebase` command reads, an array of tiles row by row, an
 * array of rows, or a `Board`. The blank is 0, `null` or any other blank that the command takes.
 */
export type BoardLike = string | Tiles | readonly Tiles[] | Board;
type Tiles = ArrayLike<number | string | null | undefined>;

/** A board, or `"standard"` (tiles in order, blank last), `"snail"` or `"blank-first"`. */
export type GoalLike = BoardLike;

/** Rows by columns, such as `"3x4"`. It is needed only where nothing else shows it. */
export type Size = string;

/** What counts as a move: one tile, or part of a row or column. */
export type Metric = "stm" | "mtm";

/** Where the blank goes (`uldr`), where the tile goes (`DRUL`), or the tiles to slide (`8,2,1,8`). */
export type Notation = "blank" | "tile" | "labels";

export interface Board {
  rows: number;
  columns: number;
  /** Row by row, with 0 for the blank. */
  tiles: number[];
}

export interface OpenOptions {
  /** The default is `"standard"`. */
  goal?: GoalLike;
  size?: Size;
  /** The default is `"stm"`. */
  metric?: Metric;
  /**
   * An uncompressed file from `slidebase table build -o`, to use in place of building one. Its size,
   * goal and metric become the defaults.
   */
  table?: ArrayBuffer | ArrayBufferView;
  /** Seconds after which a search throws. The default is no limit. */
  timeout?: number;
  /** Hears how much of the build is done, from 0 to 1. */
  onProgress?: (done: number) => void;
}

export interface NotationOptions {
  /** The default is `"blank"`. */
  notation?: Notation;
}

export interface ScrambleOptions {
  /** A number of moves, or a range that includes both ends. */
  distance?: number | readonly [least: number, most: number];
  /** `false` draws from the other half. */
  solvable?: boolean;
  /** From 0 to 2^64 - 1. A seed gives the same board on every platform. */
  seed?: number | bigint;
}

export interface Hint {
  /** The fewest moves left. */
  distance: number;
  /** Every first move of a shortest path. A solved board has none. */
  moves: string[];
}

export interface Verdict {
  name: "optimal" | "solves" | "illegal" | "unsolved";
  /** Whether the answer is right, shortest or not. */
  accepted: boolean;
  /** The name, with the details. */
  message: string;
}

/** Answers boards for one goal. A bad board throws an `Error` that names the cause. */
export class Solver {
  private constructor();

  /**
   * Builds or loads the goal's table. Above 9 cells a build, and above 12 a search, can keep the
   * thread busy for seconds, so a page should use a worker for those.
   */
  static open(options?: OpenOptions): Promise<Solver>;

  /** The goal that answers lead to. */
  readonly goal: Board;
  readonly metric: Metric;
  /** The number of boards at each distance, or `null` above 12 cells. */
  readonly counts: readonly number[] | null;

  /** The fewest moves to the goal, or `null` if the board is unsolvable. */
  distance(board: BoardLike): number | null;
  /** A shortest path, or `null` if the board is unsolvable. */
  solve(board: BoardLike, options?: NotationOptions): string | null;
  /** The moves left and the best next ones, or `null` if the board is unsolvable. */
  hint(board: BoardLike, options?: NotationOptions): Hint | null;
  /** Judges someone's answer for the board: moves, or the word `"unsolvable"`. */
  check(board: BoardLike, moves: string, options?: NotationOptions): Verdict;
  /** The board after some moves. An illegal one throws. This needs no table. */
  apply(board: BoardLike, moves: string, options?: NotationOptions): Board;
  /** The board and each one after some moves, as text or as an animated SVG. This needs no table. */
  draw(board: BoardLike, moves?: string, options?: NotationOptions & { svg?: boolean }): string;
  /**
   * A random board other than the goal, uniform among those that qualify. Above 12
   * cells a `distance` is exact, but the choice is not uniform.
   */
  scramble(options?: ScrambleOptions): Board;
}

/** Reads a board. This needs no table. */
export function parseBoard(board: BoardLike, options?: { size?: Size }): Promise<Board>;

/** The board that a goal stands for. This needs no table. */
export function parseGoal(goal: GoalLike, options?: { size?: Size }): Promise<Board>;

/** Whether a board can reach a goal. This needs no table. */
export function isSolvable(
  board: BoardLike,
  options?: { goal?: GoalLike; size?: Size },
): Promise<boolean>;
