// Makes a level, and then plays a random board by following hints.
// Usage: GameLoop ROWS COLUMNS GOAL SEED, such as `mono GameLoop.exe 5 5 standard 1`.

using System;
using System.Threading.Tasks;
using Slidebase;

static class GameLoop
{
    const int LevelMoves = 12;

    static void Main(string[] args)
    {
        var options = new SolverOptions { Goal = args[2] };
        ulong seed = ulong.Parse(args[3]);
        using (var solver = new Solver(int.Parse(args[0]), int.Parse(args[1]), options))
        {
            ShowLevel(solver, seed);
            Play(solver, seed);
        }
    }

    static void ShowLevel(Solver solver, ulong seed)
    {
        byte[] board = solver.ShuffleBetween(seed, LevelMoves, LevelMoves);
        Console.WriteLine($"level: {string.Join(" ", board)}");
        Console.WriteLine($"distance: {solver.Distance(board)}");
        Console.WriteLine($"shortest: {solver.Solve(board)}");
    }

    static void Play(Solver solver, ulong seed)
    {
        byte[] board = solver.Shuffle(seed);
        Console.WriteLine($"shuffle: {string.Join(" ", board)}");
        Console.WriteLine($"quick: {solver.Quick(board)}");

        using (Game game = solver.NewGame(board))
        {
            // A real game does not wait, and goes on drawing frames.
            Task.Run(() => game.Think()).Wait();

            // The player tries a move, which may be off the board, and takes it back.
            if (game.TryPlay(Direction.Up))
            {
                game.Undo();
            }

            Console.Write("hints: ");
            while (!game.IsSolved)
            {
                Move hint = game.NextMove.Value;
                Console.Write((char)hint.Direction);
                game.TryPlayCell(hint.Cell);
            }

            int atLeast;
            int atMost;
            game.GetBounds(out atLeast, out atMost);
            Console.WriteLine($"\nleft: {atMost}");
        }
    }
}
