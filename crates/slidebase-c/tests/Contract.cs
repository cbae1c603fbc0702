// Tests what Slidebase.cs adds to the C library: nulls, exceptions, tokens and safe handles.

using System;
using System.IO;
using System.Linq;
using System.Threading;
using Slidebase;

static class Contract
{
    static readonly byte[] TwoMoves = { 1, 2, 3, 4, 0, 5, 7, 8, 6 };
    static readonly byte[] Unsolvable = { 2, 1, 3, 4, 5, 6, 7, 8, 0 };
    // The goal turned by half a circle, whose proof takes far longer than any test.
    static readonly byte[] Hard = Enumerable.Range(0, 25).Select(cell => (byte)((25 - cell) % 25)).ToArray();

    static void Main()
    {
        UnsolvableIsNull();
        ErrorsAreExceptions();
        EachOptionArrives();
        AGameOutlivesItsSolver();
        ASavedGameComesBack();
        ALongPlanIsReadWhole();
        ATokenCancels();
    }

    static void UnsolvableIsNull()
    {
        using (var solver = new Solver(3, 3))
        {
            Equal(true, solver.IsSolvable(TwoMoves));
            Equal(false, solver.IsSolvable(Unsolvable));
            Equal(null, solver.Distance(Unsolvable));
            Equal(null, solver.Solve(Unsolvable));
            Equal(null, solver.Quick(Unsolvable));
            Equal(null, solver.NewGame(Unsolvable));
        }
    }

    static void ErrorsAreExceptions()
    {
        var solver = new Solver(3, 3);
        Fails(Status.BadArgument, "board", () => solver.Solve(null));
        Fails(Status.BadBoard, "3x3", () => solver.NewGame(Hard));
        Fails(Status.BadArgument, "effort", () => solver.Quick(TwoMoves, -1));
        Fails(Status.BadArgument, "negative", () => solver.ShuffleBetween(1, 5, -1));
        Fails(Status.Unsupported, "31", () => solver.ShuffleBetween(1, 32, 40));
        Fails(Status.BadArgument, "NUL", () => new Solver(3, 3, new SolverOptions { Goal = "rows\0" }));
        solver.Dispose();
        solver.Dispose();
        Throws<ObjectDisposedException>(() => solver.Shuffle(1));
    }

    static void EachOptionArrives()
    {
        var options = new SolverOptions
        {
            GoalBoard = new byte[] { 1, 1, 2, 2, 3, 0 },
            Metric = Metric.MultiTile,
            TableDirectory = "表",
            Threads = 1,
        };
        using (var solver = new Solver(2, 3, options))
        {
            Equal(true, solver.Goal().SequenceEqual(options.GoalBoard));
            Solution path = solver.Solve(new byte[] { 1, 1, 2, 0, 2, 3 });
            Equal("rr", path.Letters);
            Equal(1, path.Moves);
            Equal(true, path.IsShortest);
            Equal(1, Directory.GetFiles("表", "*.slide").Length);
        }

        options.Compact = true;
        Fails(Status.Unsupported, "compact", () => new Solver(2, 3, options));

        using (var solver = new Solver(5, 5, new SolverOptions { TimeoutMilliseconds = 1 }))
        {
            Fails(Status.TimedOut, "timed out", () => solver.Distance(Hard));
        }
    }

    static void ASavedGameComesBack()
    {
        using (var solver = new Solver(3, 3))
        using (Game game = solver.NewGame(solver.ShuffleAbout(1, 9)))
        {
            Equal(9, game.Plan().Letters.Length);
            game.TryPlayCell(game.NextMove.Value.Cell);
            using (Game restored = solver.RestoreGame(game.Save()))
            {
                Equal(game.Plan().Letters, restored.Plan().Letters);
                Equal(true, restored.Undo());
            }
            Fails(Status.Unsupported, "not a saved game", () => solver.RestoreGame("123456780"));
        }
    }

    static void AGameOutlivesItsSolver()
    {
        using (Game game = NewGame(TwoMoves))
        {
            Equal(false, game.Undo());
            Equal(false, game.TryPlayCell(0));
            Equal(false, game.TryPlayCell(-1));
            Equal(false, game.Think());
            Equal(true, game.Board().SequenceEqual(TwoMoves));

            Move hint = game.NextMove.Value;
            Equal("Right 1 5 5", $"{hint.Direction} {hint.Count} {hint.Tile} {hint.Cell}");
            Equal(true, game.TryPlay(Direction.Right));
            Equal(false, game.TryPlay(Direction.Right));
            Equal("d", game.Plan().Letters);
        }
    }

    // Until a game thinks, its plan takes back each move that left it.
    static void ALongPlanIsReadWhole()
    {
        const int Laps = 10000;
        using (Game game = NewGame(TwoMoves))
        {
            for (int lap = 0; lap < Laps; lap++)
            {
                foreach (char letter in "uldr")
                {
                    game.TryPlay((Direction)letter);
                }
            }
            int atLeast;
            int atMost;
            game.GetBounds(out atLeast, out atMost);
            Equal(4 * Laps + 2, atMost);
            Equal(atMost, game.Plan().Letters.Length);
        }
    }

    static void ATokenCancels()
    {
        using (var solver = new Solver(5, 5))
        using (Game game = solver.NewGame(Hard))
        using (var source = new CancellationTokenSource(TimeSpan.FromMilliseconds(100)))
        {
            Throws<OperationCanceledException>(() => solver.Solve(Hard, source.Token));
            Throws<OperationCanceledException>(() => game.Think(1, source.Token));
            Equal(true, game.Think(1));
        }
    }

    static Game NewGame(byte[] board)
    {
        using (var solver = new Solver(3, 3))
        {
            return solver.NewGame(board);
        }
    }

    static void Equal(object expected, object actual)
    {
        if (!Equals(expected, actual))
        {
            throw new Exception($"expected {expected}, but got {actual}");
        }
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new Exception($"expected {typeof(T).Name}");
    }

    static void Fails(Status status, string word, Action action)
    {
        var exception = Throws<SlidebaseException>(action);
        Equal(status, exception.Status);
        if (!exception.Message.Contains(word))
        {
            throw new Exception($"expected \"{word}\" in: {exception.Message}");
        }
    }
}
