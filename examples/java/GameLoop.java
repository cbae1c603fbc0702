import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.ByteByReference;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;

/**
 * Makes a level, and then plays a random board by following hints.
 * Usage: GameLoop ROWS COLUMNS GOAL SEED, such as {@code GameLoop 5 5 standard 1}.
 */
public final class GameLoop {
    private static final int LEVEL_MOVES = 12;
    private static final int MAX_PATH_BYTES = 32768;

    private static final Slidebase SB = Slidebase.load();
    private static final byte[] ERROR = new byte[Slidebase.MESSAGE_SIZE];

    public static void main(String[] args) {
        var options = new Slidebase.Options();
        options.rows = Integer.parseInt(args[0]);
        options.columns = Integer.parseInt(args[1]);
        options.goal = args[2];
        long seed = Long.parseUnsignedLong(args[3]);

        var solver = new PointerByReference();
        check(SB.sb_solver_new(options, solver, ERROR));
        try {
            int cells = options.rows * options.columns;
            showLevel(solver.getValue(), cells, seed);
            play(solver.getValue(), cells, seed);
        } finally {
            SB.sb_solver_free(solver.getValue());
        }
    }

    private static void showLevel(Pointer solver, int cells, long seed) {
        var board = new byte[cells];
        check(SB.sb_shuffle_between(solver, seed, LEVEL_MOVES, LEVEL_MOVES, Slidebase.EXACT, null,
                board, sizeOf(board), ERROR));
        printBoard("level", board);

        var distance = new IntByReference();
        check(SB.sb_distance(solver, board, sizeOf(board), null, distance, ERROR));
        System.out.println("distance: " + distance.getValue());

        var path = new byte[LEVEL_MOVES + 1];
        check(SB.sb_solve(solver, board, sizeOf(board), null,
                path, sizeOf(path), new Slidebase.PathLength(), ERROR));
        System.out.println("shortest: " + Native.toString(path));
    }

    private static void play(Pointer solver, int cells, long seed) {
        var board = new byte[cells];
        check(SB.sb_shuffle(solver, seed, board, sizeOf(board), ERROR));
        printBoard("shuffle", board);

        var path = new byte[MAX_PATH_BYTES];
        check(SB.sb_quick(solver, board, sizeOf(board), Slidebase.DEFAULT_EFFORT, null,
                path, sizeOf(path), new Slidebase.PathLength(), ERROR));
        System.out.println("quick: " + Native.toString(path));

        var game = new PointerByReference();
        check(SB.sb_game_new(solver, board, sizeOf(board), game, ERROR));
        try {
            // A real game stores this text, and restores it on its next run.
            String saved = save(game.getValue());
            SB.sb_game_free(game.getValue());
            check(SB.sb_game_restore(solver, saved, game, ERROR));
            followHints(game.getValue());
        } finally {
            SB.sb_game_free(game.getValue());
        }
    }

    private static String save(Pointer game) {
        var text = new byte[MAX_PATH_BYTES];
        check(SB.sb_game_save(game, text, sizeOf(text), new Memory(Native.SIZE_T_SIZE), ERROR));
        return Native.toString(text);
    }

    private static void followHints(Pointer game) {
        // A real game thinks on another thread, and goes on drawing frames.
        check(SB.sb_game_think(game, Slidebase.DEFAULT_EFFORT, null, new ByteByReference(), ERROR));

        // The player tries a move, which may be off the board, and takes it back.
        if (SB.sb_game_play(game, (byte) 'u', null) == Slidebase.OK) {
            check(SB.sb_game_undo(game, ERROR));
        }

        System.out.print("hints: ");
        var hint = new Slidebase.Move();
        while (SB.sb_game_next_move(game, hint, ERROR) == Slidebase.OK) {
            System.out.print((char) hint.direction);
            check(SB.sb_game_play_cell(game, Byte.toUnsignedInt(hint.cell), ERROR));
        }

        var atMost = new IntByReference();
        check(SB.sb_game_bounds(game, new IntByReference(), atMost, ERROR));
        System.out.println("\nleft: " + atMost.getValue());
    }

    private static void printBoard(String label, byte[] board) {
        System.out.print(label + ":");
        for (byte tile : board) {
            System.out.print(" " + Byte.toUnsignedInt(tile));
        }
        System.out.println();
    }

    private static Slidebase.Size sizeOf(byte[] array) {
        return new Slidebase.Size(array.length);
    }

    private static void check(int status) {
        if (status != Slidebase.OK) {
            throw new IllegalStateException(Native.toString(ERROR, "UTF-8"));
        }
    }
}
