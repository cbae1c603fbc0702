/**
 * A board: text in any form that the `slidebase` command reads, an array of tiles row by row, an
 * array of rows, or a `Board`. The blank is 0, `null` or any other blank that the command takes.
 */
export type BoardLike = string | Tiles | readonly Tiles[] | Board;
type Tiles = ArrayLike<number | string | null | undefined>;

/**
 * A board, or `"standard"` (tiles in order, blank last), `"snail"` or `"blank-first"`. It may have
 * `?` or identical tiles, or be a name such as `"rows"` or `"fringe"`. Such a goal has quick paths at
 * every size, and shortest ones up to 16 cells.
 */
export type GoalLike = BoardLike;

/** Rows by columns, such as `"3x4"`. It is needed only where nothing else shows it. */
export type Size = string;

/** What counts as a move: one tile, or part of a row or column. */
export type Metric = "stm" | "mtm";

/**
 * Where the blank goes (`uldr`, or in words `up left`), where the tile goes (`DRUL`), the tiles to slide
 * (`8,2,1,8`), or the boards along the path. `blank:w,s,a,d` gives symbols for up, down, left and right.
 */
export type Notation =
  "blank" | "tile" | "labels" | "words" | "boards" | `${"blank" | "tile"}:${string}`;

/** Moves as text in any form that the `slidebase` command reads, or an array of them. */
export type MovesLike = string | readonly (string | number)[];

/** How hard to try for a short path, from 1 to 9. The default is 4, and 1 needs no table. */
export type Effort = number;

/** The package's `slidebase.wasm`: its URL, its path in Node, its bytes, or compiled. */
export type ModuleLike = string | URL | BufferSource | WebAssembly.Module;

export interface Board {
  rows: number;
  columns: number;
  /** Row by row, with 0 for the blank. */
  tiles: number[];
}

export interface SolverOptions {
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
  /** Seconds after which a search for a shortest path throws a `TimeoutError`. The default is no limit. */
  timeout?: number;
  /** Hears how much of the build is done, from 0 to 1. */
  onProgress?: (done: number) => void;
}

/**
 * What an error says of a board whose search ended without a proof: it timed out, or was too hard.
 * The calls that prove one board's distance give this; `review`, scrambles and games do not.
 */
export interface Unproved {
  /** No path has fewer moves. */
  atLeast?: number;
  /** The length of `moves`. */
  atMost?: number;
  /** A path in the call's notation. */
  moves?: string;
}

/** What a search throws when its solver's `timeout` has passed. It is a `DOMException`. */
export interface TimeoutError extends Error, Unproved {
  name: "TimeoutError";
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
  /** Both bounds of a quick path at this effort lie in `distance`, at any size. */
  quick?: Effort;
  /**
   * A quick path has this many moves, give or take a twentieth or 2, at any size. It may be up to a
   * random board's usual length.
   */
  about?: number;
  /** The board already meets this goal, such as `"1 2 3/? ? ?/? ? ?"` or `"rows"`. */
  keep?: GoalLike;
  /** Solvable and unsolvable boards come with equal chance. */
  mixed?: boolean;
}

export interface Hint {
  /** The fewest moves left. */
  distance: number;
  /** Every first move of a shortest path. A solved board has none. */
  moves: string[];
}

export interface CheckOptions extends NotationOptions {
  /** Compares the answer with a quick path of this effort, in place of a shortest one. */
  quick?: Effort;
  /**
   * Finds the answer in a longer reply. It is the first group that took part in the last match, or the
   * whole match if there is no group. If nothing matches, or that is not moves, it is `"unreadable"`.
   */
  answerPattern?: RegExp;
  /** More words that say that the board is unsolvable. Case, quotes and a full stop do not matter. */
  unsolvableAnswer?: string;
  /** Accepts only an answer that is proved shortest. */
  requireOptimal?: boolean;
  /** Gives a wrong answer's verdict the board's bounds too, which may take a search. */
  findDistance?: boolean;
}

export interface Verdict {
  /** Only a check with an `answerPattern` gives `"unreadable"`. */
  name: "optimal" | "solves" | "illegal" | "unsolved" | "unreadable";
  /** Whether the answer is right: shortest or not, unless the check has `requireOptimal`. */
  accepted: boolean;
  /** The name, with the details. */
  message: string;
  /** The answer's moves, or `null` if it is unreadable or says that the board is unsolvable. */
  length: number | null;
  /** How many moves too long a right answer is, if that is known. */
  extra: number | null;
  /** The first move that cannot be made, counted from 1. */
  illegalMove: number | null;
  /**
   * The board needs from `atLeast` to `atMost` moves, which is its `distance` if they meet. All three are
   * `null` if it is unsolvable, and for a wrong answer unless the check has `findDistance`.
   */
  atLeast: number | null;
  atMost: number | null;
  distance: number | null;
  /** For wrong moves, the board after the last legal one. */
  reached: Board | null;
  /** The bounds of that board, if the check has `findDistance` and it is solvable. */
  leftAtLeast: number | null;
  leftAtMost: number | null;
}

/** A path that may be longer than the shortest, with what is proved about it. */
export interface Solution {
  moves: string;
  length: number;
  /** No path has fewer moves. */
  atLeast: number;
  shortest: boolean;
}

/** A shortest path, and the work that it took. */
export interface Proof {
  /** `null` if the board is unsolvable. */
  moves: string | null;
  /** The boards whose neighbours the search looked at. A look-up in a table has none. */
  nodes: number;
  /** The time of the whole call, with any table that it had to build. */
  seconds: number;
  /** Each round looks for the paths of up to some length. */
  rounds: { length: number; nodes: number }[];
  /** The names of the tables that were read. */
  tables: string[];
}

/** A path that finishes an outer row or column, and then leaves it alone. */
export interface StagedSolution extends Solution {
  /** The last brings home what is left, which is at most 3x3. */
  stages: Stage[];
}

/** The moves that bring some tiles home. There are none if they were home already. */
export interface Stage {
  tiles: number[];
  moves: string;
}

/** Moves that lead to the same board as some others, and are no more. */
export interface Shortened {
  moves: string;
  length: number;
  originalLength: number;
  /** Where moves were lost, in order and not overlapping. `moves` may save more than they all do. */
  stretches: Stretch[];
}

/** Some moves in a row, for which there is a shorter way. */
export interface Stretch {
  /** Counted from 1. Both are part of it. */
  first: number;
  last: number;
  better: string;
  played: string;
}

/** The moves of a solve that bring an outer row or column home, or in the last phase all the rest. */
export interface Phase {
  tiles: number[];
  played: string;
  /** The shortest way found to bring the same tiles home, which leaves earlier phases' tiles alone. */
  better: string;
}

/** A move that did not bring the goal nearer. */
export interface Mistake {
  /** Counted from 1. */
  number: number;
  played: string;
  best: string[];
}

/** A move on a game's board. */
export interface Turn {
  /** Where the blank goes. */
  direction: "d" | "l" | "r" | "u";
  /** The tile to push, and its cell, counted from 0 in reading order. */
  tile: number;
  cell: number;
}

/**
 * A board in play and a plan for it. Only `think` searches. Following the plan always reaches the goal,
 * and lowers `atMost` by one with each move.
 */
export interface Game {
  readonly board: Board;
  readonly solved: boolean;
  /** The fewest moves that may be left, and those that are left in the plan. */
  readonly atLeast: number;
  readonly atMost: number;
  readonly legalMoves: readonly Turn[];
  /** The plan's next move, or `null` once the board is solved. */
  readonly nextMove: Turn | null;
  plan(options?: NotationOptions): Solution;
  /** Makes a move: a turn, one direction of the blank, or a cell in line with it. An illegal one throws. */
  play(turn: Turn | string | number): void;
  /** Takes back the last move, and says whether there was one. */
  undo(): boolean;
  /**
   * Improves the plan and the bound, for about as long as `quick` takes at this effort, and says whether
   * thinking again could add anything. The first call may build a table.
   */
  think(effort?: Effort): boolean;
  /** Takes the blank's directions as the plan if they reach the goal sooner, as a worker's may. */
  adopt(moves: MovesLike): boolean;
  /** One line of text with the board, the plan and the moves to undo, for `Solver.restoreGame`. */
  save(): string;
}

export interface RewriteOptions extends NotationOptions {
  /** Gives the moves that undo them. */
  invert?: boolean;
  /** Swaps up with left, and down with right. */
  transpose?: boolean;
  /** Cancels what undoes itself. */
  simplify?: boolean;
  /** The default is `notation`. Neither can be `"labels"`. */
  to?: Notation;
}

/** The loaded module. None of its calls needs `await`, and an option that does not exist throws. */
export interface Slidebase {
  /** A solver that builds its tables when it first needs them. */
  solver(options?: SolverOptions): Solver;
  /** Reads a board. */
  parseBoard(board: BoardLike, options?: { size?: Size }): Board;
  /** The board that a goal stands for, or one that meets it. */
  parseGoal(goal: GoalLike, options?: { size?: Size }): Board;
  /** Whether a board can reach a goal. */
  isSolvable(board: BoardLike, options?: { goal?: GoalLike; size?: Size }): boolean;
  /** The same moves, turned round, tidied or written another way. */
  rewrite(moves: MovesLike, options?: RewriteOptions): string;
}

/** Loads the module: the first that is supplied, or else the copy inside the package's script. */
export function load(options?: { module?: ModuleLike }): Promise<Slidebase>;

/**
 * Answers boards for one goal. A bad board throws. Above 9 cells a build, and above 12 a search, can keep
 * the thread busy for seconds, so a page should use a worker for those.
 */
export interface Solver {
  /** The goal that answers lead to. */
  readonly goal: Board;
  readonly metric: Metric;
  /** The number of boards at each distance, or `null` where there is no table of every board. */
  readonly counts: readonly number[] | null;

  /**
   * Lets go of the solver's tables and games, even while something still refers to it or to them. Any
   * later call on it, or on one of its games, throws.
   */
  free(): void;

  /** The fewest moves to the goal, or `null` if the board is unsolvable. */
  distance(board: BoardLike): number | null;
  /** A shortest path, or `null` if the board is unsolvable. */
  solve(board: BoardLike, options?: NotationOptions): string | null;
  /** `solve`, with the work that it took. */
  solveWithStats(board: BoardLike, options?: NotationOptions): Proof;
  /** `solve` as an array with an item for each move. */
  moves(board: BoardLike, options?: NotationOptions): string[] | null;
  /** Every shortest path. A solved board has one, and an unsolvable board none. */
  allPaths(board: BoardLike, options?: NotationOptions): string[];
  /** The number of shortest paths. */
  countPaths(board: BoardLike): number;
  /** A short path at once, at any size, or `null` if the board is unsolvable. */
  quick(board: BoardLike, options?: NotationOptions & { effort?: Effort }): Solution | null;
  /**
   * A path that a person can follow, or `null` if the board is unsolvable. Each tile needs a home, so a
   * goal with `?`, or one such as `"rows"`, throws.
   */
  solveInStages(
    board: BoardLike,
    options?: NotationOptions & { effort?: Effort },
  ): StagedSolution | null;
  /** Finds lost moves, at any size. They need not solve anything. An illegal one throws. */
  shorten(
    board: BoardLike,
    moves: MovesLike,
    options?: NotationOptions & { effort?: Effort },
  ): Shortened;
  /** Cuts moves where each row or column is done, or is `null` if the board is unsolvable. */
  phases(
    board: BoardLike,
    moves: MovesLike,
    options?: NotationOptions & { effort?: Effort },
  ): Phase[] | null;
  /** The board that some moves solve, for a solution that came without one. */
  boardSolvedBy(moves: MovesLike, options?: NotationOptions): Board;
  /** A lower bound on the moves, at once, or `null` if the board is unsolvable. */
  bound(board: BoardLike): number | null;
  /** A game that starts at the board, or `null` if that is unsolvable. This needs no table. */
  game(board: BoardLike): Game | null;
  /** The game that `save` wrote, in any language. It must have this solver's goal and metric. */
  restoreGame(saved: string): Game;
  /** The moves left and the best next ones, or `null` if the board is unsolvable. */
  hint(board: BoardLike, options?: NotationOptions): Hint | null;
  /**
   * Judges someone's reply for the board: moves, or a claim that there are none, such as `"unsolvable"`,
   * `"No solution"` or `null`. A right answer `"solves"` even if no proof is found.
   */
  check(board: BoardLike, reply: MovesLike | null, options?: CheckOptions): Verdict;
  /** Each move that did not bring the goal nearer, with the best ones. */
  review(board: BoardLike, moves: MovesLike, options?: NotationOptions): Mistake[];
  /** The board after some moves. An illegal one throws. This needs no table. */
  apply(board: BoardLike, moves: MovesLike, options?: NotationOptions): Board;
  /** The board and each one after some moves, as text or as an animated SVG. This needs no table. */
  draw(board: BoardLike, moves?: MovesLike, options?: NotationOptions & { svg?: boolean }): string;
  /**
   * A random board other than the goal, uniform among those that qualify. Above 12
   * cells a `distance` is exact, but the choice is not uniform.
   */
  scramble(options?: ScrambleOptions): Board;
  /**
   * `count` boards, each drawn as by `scramble`. With `distinct`, none comes twice. With `each`, there
   * are so many for each distance of the range, nearest first.
   */
  scrambles(
    count: number,
    options?: ScrambleOptions & { distinct?: boolean; each?: boolean },
  ): Board[];
  /** A random board at so many moves: exactly where that is soon proved, and otherwise as `about` gives it. */
  level(moves: number, options?: Pick<ScrambleOptions, "seed">): { board: Board; isExact: boolean };
}
