// slidebase for C#: paths, hints and shuffles for sliding-tile puzzles. MIT or Apache-2.0.
//
// Add this file and the native library slidebase_c to a project. A board is a byte for each cell, row
// by row, with 0 for the blank. A path has a letter for each step of the blank: d, l, r or u.
// Any threads may use a Solver or a Game at the same time.

using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Slidebase
{
    /// <summary>What counts as one move.</summary>
    public enum Metric : uint
    {
        /// <summary>Each tile that slides.</summary>
        SingleTile = 0,
        /// <summary>Sliding part of a row or a column.</summary>
        MultiTile = 1,
    }

    /// <summary>Where the blank goes. Each value is its letter in a path.</summary>
    public enum Direction : byte
    {
        Down = (byte)'d',
        Left = (byte)'l',
        Right = (byte)'r',
        Up = (byte)'u',
    }

    /// <summary>How a native call ended. slidebase_c.h explains each.</summary>
    public enum Status
    {
        Ok = 0,
        Unsolvable = 1,
        NoMove = 2,
        BadArgument = -1,
        BadBoard = -2,
        ShortBuffer = -3,
        IllegalMove = -4,
        Cancelled = -5,
        TimedOut = -6,
        TooHard = -7,
        Unsupported = -8,
        DamagedTable = -9,
        SystemError = -10,
        OutOfMemory = -11,
        InternalError = -12,
    }

    /// <summary>Any error but a cancellation, which is an OperationCanceledException.</summary>
    public sealed class SlidebaseException : Exception
    {
        internal SlidebaseException(Status status, string message) : base(message)
        {
            Status = status;
        }

        public Status Status { get; }
    }

    /// <summary>A solver's settings, each of which may be left out.</summary>
    public sealed class SolverOptions
    {
        /// <summary>A name such as "snail" or "rows", or a board such as "1 2 3/? ? ?".</summary>
        public string Goal { get; set; }
        /// <summary>The goal as a board, in place of Goal. It may have identical tiles.</summary>
        public byte[] GoalBoard { get; set; }
        public Metric Metric { get; set; }
        /// <summary>Where tables are kept between runs. With null no file is touched.</summary>
        public string TableDirectory { get; set; }
        /// <summary>Whether to use the smallest tables, for slower answers.</summary>
        public bool Compact { get; set; }
        /// <summary>The most threads that one call may start, or 0 for one for each core.</summary>
        public uint Threads { get; set; }
        /// <summary>How long a search for a shortest path may take, or 0 for no limit.</summary>
        public uint TimeoutMilliseconds { get; set; }
    }

    /// <summary>A path to the goal.</summary>
    public sealed class Solution
    {
        internal Solution(string letters, Native.PathLength length)
        {
            Letters = letters;
            Moves = (int)length.Moves;
            AtLeast = (int)length.AtLeast;
        }

        /// <summary>The steps of the blank, such as "uldr".</summary>
        public string Letters { get; }
        /// <summary>The number of moves, in the solver's metric.</summary>
        public int Moves { get; }
        /// <summary>No path has fewer moves.</summary>
        public int AtLeast { get; }
        public bool IsShortest => Moves == AtLeast;

        public override string ToString() => Letters;
    }

    /// <summary>One move, in each way that a game may want to show it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Move
    {
        public readonly Direction Direction;
        /// <summary>How many tiles slide.</summary>
        public readonly byte Count;
        /// <summary>The tile to push: of several that slide, the farthest from the blank.</summary>
        public readonly byte Tile;
        /// <summary>That tile's cell, counted from 0.</summary>
        public readonly byte Cell;
    }

    /// <summary>Answers boards of one size, for one goal. An unsolvable board's answer is null.</summary>
    public sealed class Solver : IDisposable
    {
        /// <summary>Efforts go from 1, the fastest, to 9.</summary>
        public const int DefaultEffort = 4;
        /// <summary>In place of an effort, asks ShuffleBetween for a proved distance.</summary>
        public const int Exact = 0;

        readonly Native.SolverHandle handle;
        readonly int cells;

        /// <summary>Takes no time: each table is built or opened by the first call that needs it.</summary>
        public Solver(int rows, int columns, SolverOptions options = null)
        {
            options = options ?? new SolverOptions();
            using (var directory = Native.Pinned.Text(options.TableDirectory))
            using (var goal = Native.Pinned.Text(options.Goal))
            using (var goalBoard = new Native.Pinned(options.GoalBoard))
            {
                var native = new Native.Options
                {
                    StructSize = (UIntPtr)Marshal.SizeOf<Native.Options>(),
                    Rows = (uint)rows,
                    Columns = (uint)columns,
                    Metric = options.Metric,
                    Threads = options.Threads,
                    TimeoutMs = options.TimeoutMilliseconds,
                    Compact = options.Compact ? 1u : 0u,
                    TableDirectory = directory.Address,
                    Goal = goal.Address,
                    GoalBoard = goalBoard.Address,
                    GoalCells = Native.Length(options.GoalBoard),
                };
                Native.Check(Native.sb_solver_new(ref native, out handle, Native.Error));
            }
            cells = rows * columns;
        }

        /// <summary>The goal or, if many boards meet it, one of them.</summary>
        public byte[] Goal()
        {
            var board = new byte[cells];
            Native.Check(Native.sb_goal(handle, board, Native.Length(board), Native.Error));
            return board;
        }

        public bool IsSolvable(byte[] board)
        {
            byte solvable;
            Native.Check(Native.sb_solvable(handle, board, Native.Length(board), out solvable, Native.Error));
            return solvable != 0;
        }

        /// <summary>The fewest moves to the goal. A hard 5x5 board takes hours.</summary>
        public int? Distance(byte[] board, CancellationToken token = default(CancellationToken))
        {
            using (var cancel = new Native.Cancellation(token))
            {
                uint distance;
                Status status = Native.sb_distance(
                    handle, board, Native.Length(board), cancel.Handle, out distance, Native.Error);
                Native.Check(status, token);
                return status == Status.Unsolvable ? (int?)null : (int)distance;
            }
        }

        /// <summary>A shortest path. It takes as long as Distance.</summary>
        public Solution Solve(byte[] board, CancellationToken token = default(CancellationToken))
        {
            using (var cancel = new Native.Cancellation(token))
            {
                Native.PathCall call = (byte[] path, out Native.PathLength length) => Native.sb_solve(
                    handle, board, Native.Length(board), cancel.Handle,
                    path, Native.Length(path), out length, Native.Error);
                return Native.ReadPath(call, token);
            }
        }

        /// <summary>A short path, which comes soon at every size.</summary>
        public Solution Quick(
            byte[] board, int effort = DefaultEffort, CancellationToken token = default(CancellationToken))
        {
            using (var cancel = new Native.Cancellation(token))
            {
                Native.PathCall call = (byte[] path, out Native.PathLength length) => Native.sb_quick(
                    handle, board, Native.Length(board), (uint)effort, cancel.Handle,
                    path, Native.Length(path), out length, Native.Error);
                return Native.ReadPath(call, token);
            }
        }

        /// <summary>A random solvable board. A seed gives the same one on every platform.</summary>
        public byte[] Shuffle(ulong seed)
        {
            var board = new byte[cells];
            Native.Check(Native.sb_shuffle(handle, seed, board, Native.Length(board), Native.Error));
            return board;
        }

        /// <summary>
        /// A random board that needs from atLeast to atMost moves: by a proof, or by both bounds of Quick
        /// at an effort, which reaches farther if the range is wide.
        /// </summary>
        public byte[] ShuffleBetween(
            ulong seed, int atLeast, int atMost, int effort = Exact,
            CancellationToken token = default(CancellationToken))
        {
            if (atLeast < 0 || atMost < 0)
            {
                throw new SlidebaseException(Status.BadArgument, "a number of moves cannot be negative");
            }
            using (var cancel = new Native.Cancellation(token))
            {
                var board = new byte[cells];
                Status status = Native.sb_shuffle_between(
                    handle, seed, (uint)atLeast, (uint)atMost, (uint)effort, cancel.Handle,
                    board, Native.Length(board), Native.Error);
                Native.Check(status, token);
                return board;
            }
        }

        /// <summary>A random board whose Quick path has about so many moves, at any size.</summary>
        public byte[] ShuffleAbout(
            ulong seed, int moves, int effort = DefaultEffort,
            CancellationToken token = default(CancellationToken))
        {
            using (var cancel = new Native.Cancellation(token))
            {
                var board = new byte[cells];
                Status status = Native.sb_shuffle_about(
                    handle, seed, (uint)Math.Max(moves, 0), (uint)effort, cancel.Handle,
                    board, Native.Length(board), Native.Error);
                Native.Check(status, token);
                return board;
            }
        }

        /// <summary>The game that Game.Save wrote. It must have this solver's goal and metric.</summary>
        public Game RestoreGame(string saved)
        {
            using (var text = Native.Pinned.Text(saved))
            {
                Native.GameHandle game;
                Native.Check(Native.sb_game_restore(handle, text.Address, out game, Native.Error));
                return new Game(game, cells);
            }
        }

        /// <summary>A game that starts at the board. It goes on working after the solver is disposed.</summary>
        public Game NewGame(byte[] board)
        {
            Native.GameHandle game;
            Status status = Native.sb_game_new(handle, board, Native.Length(board), out game, Native.Error);
            Native.Check(status);
            return status == Status.Unsolvable ? null : new Game(game, cells);
        }

        public void Dispose() => handle.Dispose();
    }

    /// <summary>
    /// A board in play and a plan, which is a path from that board. Only Think searches. Every other
    /// call takes microseconds, even while another thread thinks.
    /// </summary>
    public sealed class Game : IDisposable
    {
        readonly Native.GameHandle handle;
        readonly int cells;

        internal Game(Native.GameHandle handle, int cells)
        {
            this.handle = handle;
            this.cells = cells;
        }

        /// <summary>The plan's next move, which is the hint, or null once the board is solved.</summary>
        public Move? NextMove
        {
            get
            {
                Move next;
                Status status = Native.sb_game_next_move(handle, out next, Native.Error);
                Native.Check(status);
                return status == Status.NoMove ? (Move?)null : next;
            }
        }

        public bool IsSolved => NextMove == null;

        /// <summary>The fewest moves that may be left, and the moves that are left in the plan.</summary>
        public void GetBounds(out int atLeast, out int atMost)
        {
            Native.Check(Native.sb_game_bounds(handle, out atLeast, out atMost, Native.Error));
        }

        /// <summary>A copy of the board as it is now.</summary>
        public byte[] Board()
        {
            var board = new byte[cells];
            Native.Check(Native.sb_game_board(handle, board, Native.Length(board), Native.Error));
            return board;
        }

        public Solution Plan()
        {
            Native.PathCall call = (byte[] path, out Native.PathLength length) =>
                Native.sb_game_plan(handle, path, Native.Length(path), out length, Native.Error);
            return Native.ReadPath(call, CancellationToken.None);
        }

        /// <summary>Moves the blank one cell, and says whether it could.</summary>
        public bool TryPlay(Direction direction)
        {
            return WasPlayed(Native.sb_game_play(handle, direction, Native.Error));
        }

        /// <summary>Pushes the tile in a cell towards the blank, as a tap does, and says whether it could.</summary>
        public bool TryPlayCell(int cell)
        {
            return WasPlayed(Native.sb_game_play_cell(handle, (uint)cell, Native.Error));
        }

        /// <summary>Takes back the last move, and says whether there was one.</summary>
        public bool Undo()
        {
            Status status = Native.sb_game_undo(handle, Native.Error);
            Native.Check(status);
            return status != Status.NoMove;
        }

        /// <summary>Improves the plan and the bounds, and says whether thinking again could add anything.</summary>
        public bool Think(
            int effort = Solver.DefaultEffort, CancellationToken token = default(CancellationToken))
        {
            using (var cancel = new Native.Cancellation(token))
            {
                byte canImprove;
                Status status =
                    Native.sb_game_think(handle, (uint)effort, cancel.Handle, out canImprove, Native.Error);
                Native.Check(status, token);
                return canImprove != 0;
            }
        }

        /// <summary>One line of text with the board, the plan and the moves to undo.</summary>
        public string Save()
        {
            var needed = (UIntPtr)1;
            byte[] text;
            Status status;
            // Another thread may play between two tries.
            do
            {
                text = new byte[(int)needed];
                status = Native.sb_game_save(handle, text, Native.Length(text), out needed, Native.Error);
            }
            while (status == Status.ShortBuffer);
            Native.Check(status);
            return Encoding.ASCII.GetString(text, 0, (int)needed - 1);
        }

        /// <summary>If another thread is in Think, the memory is freed when that returns.</summary>
        public void Dispose() => handle.Dispose();

        static bool WasPlayed(Status status)
        {
            if (status == Status.IllegalMove)
            {
                return false;
            }
            Native.Check(status);
            return true;
        }
    }

    /// <summary>The calls of slidebase_c.h, and the conversions that they share.</summary>
    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        // On iOS the static library is part of the program.
        const string Library = "__Internal";
#else
        const string Library = "slidebase_c";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        /// <summary>SB_MESSAGE_SIZE.</summary>
        const int MessageSize = 512;
        /// <summary>Room for a quick path on 16x16, so that no search has to be run twice.</summary>
        const int UsualPathBytes = 32768;

        [ThreadStatic] static byte[] error;

#if NET5_0_OR_GREATER
        // Godot 4 loads the project's assembly from memory, so .NET does not look beside it.
        static Native()
        {
            var context = System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(typeof(Native).Assembly);
            context.ResolvingUnmanagedDll += (_, name) => name == Library ? LoadBesideAssembly() : IntPtr.Zero;
        }

        /// <summary>The library's handle, or zero if it is not there.</summary>
        static IntPtr LoadBesideAssembly()
        {
            string file = OperatingSystem.IsWindows() ? $"{Library}.dll"
                : OperatingSystem.IsMacOS() ? $"lib{Library}.dylib"
                : $"lib{Library}.so";
            NativeLibrary.TryLoad(System.IO.Path.Combine(AppContext.BaseDirectory, file), out IntPtr handle);
            return handle;
        }
#endif

        /// <summary>This thread's sb_error. It is kept, so that a hint on every frame makes no garbage.</summary>
        internal static byte[] Error => error ?? (error = new byte[MessageSize]);

        internal static UIntPtr Length(byte[] array) => (UIntPtr)(array == null ? 0 : array.Length);

        /// <summary>Throws if this thread's last call ended in an error.</summary>
        internal static void Check(Status status, CancellationToken token = default(CancellationToken))
        {
            if (status == Status.Cancelled)
            {
                throw new OperationCanceledException(token);
            }
            if (status < Status.Ok)
            {
                int length = Array.IndexOf(Error, (byte)0);
                throw new SlidebaseException(status, Encoding.UTF8.GetString(Error, 0, length));
            }
        }

        internal delegate Status PathCall(byte[] path, out PathLength length);

        /// <summary>The path that a call writes, or null if its board is unsolvable.</summary>
        internal static Solution ReadPath(PathCall call, CancellationToken token)
        {
            var path = new byte[UsualPathBytes];
            PathLength length;
            Status status = call(path, out length);
            while (status == Status.ShortBuffer)
            {
                path = new byte[2 * length.Letters];
                status = call(path, out length);
            }
            Check(status, token);
            if (status == Status.Unsolvable)
            {
                return null;
            }
            return new Solution(Encoding.ASCII.GetString(path, 0, (int)length.Letters), length);
        }

        /// <summary>An array, or null, that stays at one address until this is disposed.</summary>
        internal sealed class Pinned : IDisposable
        {
            GCHandle pin;

            internal Pinned(byte[] bytes)
            {
                pin = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            }

            internal static Pinned Text(string text)
            {
                if (text != null && text.IndexOf('\0') >= 0)
                {
                    throw new SlidebaseException(Status.BadArgument, "a goal or a directory cannot hold a NUL");
                }
                return new Pinned(text == null ? null : Encoding.UTF8.GetBytes(text + "\0"));
            }

            internal IntPtr Address => pin.AddrOfPinnedObject();

            public void Dispose() => pin.Free();
        }

        /// <summary>An sb_cancel that a token triggers, until this is disposed.</summary>
        internal sealed class Cancellation : IDisposable
        {
            internal readonly CancelHandle Handle = sb_cancel_new();
            readonly CancellationTokenRegistration registration;

            internal Cancellation(CancellationToken token)
            {
                registration = token.Register(() => sb_cancel_trigger(Handle));
            }

            public void Dispose()
            {
                // This waits for a trigger that is under way, so it must come first.
                registration.Dispose();
                Handle.Dispose();
            }
        }

        /// <summary>A handle that is freed once, and never while a call is using it.</summary>
        internal abstract class OwnedHandle : SafeHandle
        {
            protected OwnedHandle() : base(IntPtr.Zero, true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;
        }

        internal sealed class SolverHandle : OwnedHandle
        {
            protected override bool ReleaseHandle()
            {
                sb_solver_free(handle);
                return true;
            }
        }

        internal sealed class GameHandle : OwnedHandle
        {
            protected override bool ReleaseHandle()
            {
                sb_game_free(handle);
                return true;
            }
        }

        internal sealed class CancelHandle : OwnedHandle
        {
            protected override bool ReleaseHandle()
            {
                sb_cancel_free(handle);
                return true;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Options
        {
            public UIntPtr StructSize;
            public uint Rows;
            public uint Columns;
            public Metric Metric;
            public uint Threads;
            public uint TimeoutMs;
            public uint Compact;
            public IntPtr TableDirectory;
            public IntPtr Goal;
            public IntPtr GoalBoard;
            public UIntPtr GoalCells;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct PathLength
        {
            public uint Moves;
            public uint AtLeast;
            public uint Letters;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern CancelHandle sb_cancel_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void sb_cancel_trigger(CancelHandle cancel);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void sb_cancel_free(IntPtr cancel);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_solver_new(
            ref Options options, out SolverHandle solver, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void sb_solver_free(IntPtr solver);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_goal(
            SolverHandle solver, [Out] byte[] board, UIntPtr capacity, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_solvable(
            SolverHandle solver, byte[] board, UIntPtr cells, out byte solvable, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_distance(
            SolverHandle solver, byte[] board, UIntPtr cells, CancelHandle cancel, out uint distance,
            [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_solve(
            SolverHandle solver, byte[] board, UIntPtr cells, CancelHandle cancel,
            [Out] byte[] path, UIntPtr capacity, out PathLength length, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_quick(
            SolverHandle solver, byte[] board, UIntPtr cells, uint effort, CancelHandle cancel,
            [Out] byte[] path, UIntPtr capacity, out PathLength length, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_shuffle(
            SolverHandle solver, ulong seed, [Out] byte[] board, UIntPtr capacity, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_shuffle_between(
            SolverHandle solver, ulong seed, uint atLeast, uint atMost, uint effort, CancelHandle cancel,
            [Out] byte[] board, UIntPtr capacity, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_shuffle_about(
            SolverHandle solver, ulong seed, uint moves, uint effort, CancelHandle cancel,
            [Out] byte[] board, UIntPtr capacity, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_save(
            GameHandle game, [Out] byte[] text, UIntPtr capacity, out UIntPtr needed, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_restore(
            SolverHandle solver, IntPtr text, out GameHandle game, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_new(
            SolverHandle solver, byte[] board, UIntPtr cells, out GameHandle game, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void sb_game_free(IntPtr game);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_board(
            GameHandle game, [Out] byte[] board, UIntPtr capacity, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_play(GameHandle game, Direction direction, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_play_cell(GameHandle game, uint cell, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_undo(GameHandle game, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_next_move(GameHandle game, out Move next, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_bounds(
            GameHandle game, out int atLeast, out int atMost, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_plan(
            GameHandle game, [Out] byte[] path, UIntPtr capacity, out PathLength length, [Out] byte[] error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status sb_game_think(
            GameHandle game, uint effort, CancelHandle cancel, out byte canImprove, [Out] byte[] error);
    }
}
