import com.sun.jna.IntegerType;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import com.sun.jna.ptr.ByteByReference;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import java.util.Map;

/**
 * The part of slidebase_c.h that GameLoop uses, for JNA. A handle is a Pointer, and an sb_error is an
 * array of MESSAGE_SIZE bytes.
 */
public interface Slidebase extends Library {
    int OK = 0;
    int EXACT = 0;
    int DEFAULT_EFFORT = 4;
    int MESSAGE_SIZE = 512;

    static Slidebase load() {
        return Native.load("slidebase_c", Slidebase.class, Map.of(OPTION_STRING_ENCODING, "UTF-8"));
    }

    /** C's size_t, whose width depends on the platform. */
    final class Size extends IntegerType {
        private static final long serialVersionUID = 1;

        public Size() {
            this(0);
        }

        public Size(long value) {
            super(Native.SIZE_T_SIZE, value, true);
        }
    }

    @Structure.FieldOrder({
        "structSize", "rows", "columns", "metric", "threads", "timeoutMs", "compact",
        "tableDirectory", "goal", "goalBoard", "goalCells"
    })
    final class Options extends Structure {
        public Size structSize = new Size();
        public int rows;
        public int columns;
        public int metric;
        public int threads;
        public int timeoutMs;
        public int compact;
        public String tableDirectory;
        public String goal;
        public Pointer goalBoard;
        public Size goalCells = new Size();

        public Options() {
            structSize = new Size(size());
        }
    }

    @Structure.FieldOrder({"moves", "atLeast", "letters"})
    final class PathLength extends Structure {
        public int moves;
        public int atLeast;
        public int letters;
    }

    /** Java's bytes are signed, so read these with Byte.toUnsignedInt. */
    @Structure.FieldOrder({"direction", "count", "tile", "cell"})
    final class Move extends Structure {
        public byte direction;
        public byte count;
        public byte tile;
        public byte cell;
    }

    int sb_solver_new(Options options, PointerByReference solver, byte[] error);

    void sb_solver_free(Pointer solver);

    int sb_distance(Pointer solver, byte[] board, Size cells, Pointer cancel,
            IntByReference distance, byte[] error);

    int sb_solve(Pointer solver, byte[] board, Size cells, Pointer cancel,
            byte[] path, Size capacity, PathLength length, byte[] error);

    int sb_quick(Pointer solver, byte[] board, Size cells, int effort, Pointer cancel,
            byte[] path, Size capacity, PathLength length, byte[] error);

    int sb_shuffle(Pointer solver, long seed, byte[] board, Size capacity, byte[] error);

    int sb_shuffle_between(Pointer solver, long seed, int atLeast, int atMost, int effort,
            Pointer cancel, byte[] board, Size capacity, byte[] error);

    int sb_game_new(Pointer solver, byte[] board, Size cells, PointerByReference game, byte[] error);

    /** `needed` points to a size_t. */
    int sb_game_save(Pointer game, byte[] text, Size capacity, Pointer needed, byte[] error);

    int sb_game_restore(Pointer solver, String text, PointerByReference game, byte[] error);

    void sb_game_free(Pointer game);

    int sb_game_play(Pointer game, byte direction, byte[] error);

    int sb_game_play_cell(Pointer game, int cell, byte[] error);

    int sb_game_undo(Pointer game, byte[] error);

    int sb_game_next_move(Pointer game, Move next, byte[] error);

    int sb_game_bounds(Pointer game, IntByReference atLeast, IntByReference atMost, byte[] error);

    int sb_game_think(Pointer game, int effort, Pointer cancel, ByteByReference canImprove,
            byte[] error);
}
