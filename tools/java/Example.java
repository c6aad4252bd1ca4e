import java.time.Duration;
import java.util.Arrays;

/** Plays a game against itself and prints the moves. Usage: {@code Example [PROGRAM [AGENT [ENGINE FLAG ...]]]}. */
public final class Example {
    private static final int SIDE = 4;

    private Example() { }

    /**
     * Runs the example.
     *
     * @param args the path of the binary, an agent, and flags for the engine
     */
    public static void main(String[] args) {
        String program = args.length > 0 ? args[0] : "quartobase";
        String agent = args.length > 1 ? args[1] : "perfect";
        String[] flags = Arrays.stream(args).skip(2).toArray(String[]::new);
        try (QuartobaseStrategy strategy = new QuartobaseStrategy(program, agent, Duration.ofSeconds(2), flags)) {
            System.out.println("# " + strategy.getName() + " against itself");
            play(strategy);
        } catch (QuartobaseStrategy.EngineException | IllegalArgumentException e) {
            System.err.println("error: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void play(QuartobaseStrategy strategy) {
        int[] board = new int[SIDE * SIDE];
        Arrays.fill(board, QuartobaseStrategy.NONE);
        int pieceInHand = QuartobaseStrategy.NONE;
        do {
            QuartobaseStrategy.Move move = strategy.determineMove(board, pieceInHand);
            if (move.square() != QuartobaseStrategy.NONE) {
                board[move.square()] = pieceInHand;
                System.out.print("abcd".charAt(move.square() % SIDE) + String.valueOf(move.square() / SIDE + 1));
            }
            pieceInHand = move.piece();
            System.out.println(pieceInHand == QuartobaseStrategy.NONE ? "" : ":" + Integer.toHexString(pieceInHand));
        } while (pieceInHand != QuartobaseStrategy.NONE);
    }
}
