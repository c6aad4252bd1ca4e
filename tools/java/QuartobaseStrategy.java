import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Quarto strategy for any Java game framework. It runs {@code quartobase engine} as a subprocess, and does no search
 * of its own. It needs Java 17 and no library: copy this file into your project and add a package line.
 *
 * <p>Squares are numbered 0 to 15, row by row. A piece is the sum of 1 dark, 2 tall, 4 square and 8 hollow.
 */
public final class QuartobaseStrategy implements AutoCloseable {
    /** Stands for an empty square, or for no piece or square. */
    public static final int NONE = -1;

    private static final int SQUARES = 16;
    private static final int PIECES = 16;
    private static final int SIDE = 4;
    private static final Duration MAX_TIME = Duration.ofHours(1);
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);
    private static final long EXIT_WAIT_SECONDS = 2;
    private static final Pattern AGENT = Pattern.compile("[A-Za-z0-9:]+");
    // A quote inside a JSON string is escaped, so these match only real keys.
    private static final Pattern MOVE =
        Pattern.compile("\"move\"\\s*:\\s*\"(?<square>[a-d][1-4])?(?::(?<piece>[0-9a-f]))?\"");
    private static final Pattern ERROR = Pattern.compile("\"error\"\\s*:\\s*\"((?:[^\"\\\\]++|\\\\.)*+)\"");

    private final String agent;
    private final Duration timePerMove;
    private final Process process;
    private final Writer requests;
    private final BufferedReader replies;
    private Duration timeout = DEFAULT_TIMEOUT;
    private boolean hasHung;

    /**
     * A whole turn.
     *
     * @param square where the piece in hand goes, or {@link #NONE} on the first move
     * @param piece what the opponent gets, or {@link #NONE} if the placement ends the game
     */
    public record Move(int square, int piece) { }

    /** The engine is missing, has died or hung, or refused a request. */
    public static final class EngineException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private EngineException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** Plays perfectly, with the {@code quartobase} on the PATH and up to two seconds a move. */
    public QuartobaseStrategy() {
        this("quartobase", "perfect", Duration.ofSeconds(2));
    }

    /**
     * Starts an engine.
     *
     * @param program the path of the {@code quartobase} binary
     * @param agent who plays, such as {@code perfect} or {@code level:2}
     * @param timePerMove the most that the agent may think, up to an hour
     * @param flags more flags for the engine, such as {@code "--rules", "squares"}
     * @throws EngineException if the program cannot be started
     */
    public QuartobaseStrategy(String program, String agent, Duration timePerMove, String... flags) {
        if (!AGENT.matcher(agent).matches()) {
            throw new IllegalArgumentException("an agent is a name like perfect or level:2");
        }
        this.agent = agent;
        this.timePerMove = withinAnHour("the time for a move", timePerMove);
        List<String> command = new ArrayList<>(List.of(program, "engine"));
        command.addAll(List.of(flags));
        try {
            process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        } catch (IOException e) {
            throw new EngineException(
                "cannot start the engine " + program + ": install quartobase, or pass the path of its binary", e);
        }
        requests = new OutputStreamWriter(process.getOutputStream(), StandardCharsets.UTF_8);
        replies = new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8));
    }

    /**
     * Names the strategy.
     *
     * @return a name like {@code quartobase perfect}
     */
    public String getName() {
        return "quartobase " + agent;
    }

    /**
     * Sets how late a reply may be before the engine is taken for hung and stopped. The default is ten seconds.
     *
     * @param beyondTimePerMove how long to wait after the time for a move is up, up to an hour
     */
    public synchronized void setTimeout(Duration beyondTimePerMove) {
        timeout = withinAnHour("the time-out", beyondTimePerMove);
    }

    /**
     * Chooses a move.
     *
     * @param board the piece on each of the 16 squares, or {@link #NONE}
     * @param pieceInHand the piece to place, or {@link #NONE} if only a piece is to be given
     * @return a legal move
     * @throws EngineException if the engine has died or hung, or the game is over or impossible
     */
    public synchronized Move determineMove(int[] board, int pieceInHand) {
        String reply = ask("{\"op\": \"move\", \"position\": \"" + notation(board, pieceInHand) + "\", \"agent\": \""
            + agent + "\", \"time_ms\": " + timePerMove.toMillis() + "}");
        Matcher error = ERROR.matcher(reply);
        if (error.find()) {
            throw new EngineException("the engine refused: " + error.group(1).replaceAll("\\\\([\"\\\\])", "$1"), null);
        }
        Matcher move = MOVE.matcher(reply);
        if (!move.find()) {
            throw new EngineException("the engine's reply has no move: " + reply, null);
        }
        String square = move.group("square");
        String piece = move.group("piece");
        return new Move(
            square == null ? NONE : (square.charAt(1) - '1') * SIDE + square.charAt(0) - 'a',
            piece == null ? NONE : Integer.parseInt(piece, PIECES));
    }

    /** Stops the engine, even while it thinks. */
    @Override
    public void close() {
        process.destroy();
    }

    private static Duration withinAnHour(String name, Duration time) {
        if (time.isNegative() || time.compareTo(MAX_TIME) > 0) {
            throw new IllegalArgumentException(name + " is from zero to an hour, not " + time);
        }
        return time;
    }

    private static String notation(int[] board, int pieceInHand) {
        if (board.length != SQUARES) {
            throw new IllegalArgumentException("a board has 16 squares, not " + board.length);
        }
        StringBuilder text = new StringBuilder();
        for (int piece : board) {
            text.append(piece == NONE ? '.' : digit(piece));
        }
        if (pieceInHand != NONE) {
            text.append(':').append(digit(pieceInHand));
        }
        return text.toString();
    }

    private static char digit(int piece) {
        if (piece < 0 || piece >= PIECES) {
            throw new IllegalArgumentException("a piece is 0 to 15, or NONE, not " + piece);
        }
        return Character.forDigit(piece, PIECES);
    }

    private String ask(String request) {
        if (hasHung) {
            throw stopped(null);
        }
        long limit = timePerMove.plus(timeout).toMillis();
        String reply;
        try {
            reply = CompletableFuture.supplyAsync(() -> exchange(request), QuartobaseStrategy::startDaemon)
                .orTimeout(limit, TimeUnit.MILLISECONDS).join();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof TimeoutException)) {
                throw stopped(e.getCause());
            }
            // A late reply would be taken for that of the next request.
            hasHung = true;
            process.toHandle().destroyForcibly();
            throw new EngineException("the engine gave no reply in " + limit + " ms, so it was stopped", e.getCause());
        }
        if (reply == null) {
            throw stopped(null);
        }
        return reply;
    }

    // A read from a pipe cannot time out, so another thread waits for it.
    private static void startDaemon(Runnable work) {
        Thread thread = new Thread(work, "quartobase");
        thread.setDaemon(true);
        thread.start();
    }

    private String exchange(String request) {
        try {
            requests.write(request + "\n");
            requests.flush();
            return replies.readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private EngineException stopped(Throwable cause) {
        String status = "";
        try {
            if (process.waitFor(EXIT_WAIT_SECONDS, TimeUnit.SECONDS)) {
                status = " with exit status " + process.exitValue();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return new EngineException("the engine has stopped" + status, cause);
    }
}
