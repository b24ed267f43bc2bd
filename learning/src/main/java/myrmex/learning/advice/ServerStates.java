package myrmex.learning.advice;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.core.TextTable;
import myrmex.learning.room.ServerNow;

/** Reads the table in which a scheduler's hook says what its servers are doing. */
public final class ServerStates {
  private static final List<String> COLUMNS =
      List.of("server", "free_cores", "cpu_pct", "state", "hours_left");
  private static final int MOST_SERVERS = 100_000;
  private static final double MOST_HOURS = 24 * 366;

  /** How much longer a server's jobs are taken to run, if the table does not say. */
  private static final double USUAL_HOURS = 12;

  private ServerStates() {}

  /** By name. It has the columns {@code server} and {@code free_cores}, and may have three more. */
  public static Map<String, ServerNow> read(InputStream in, String file, int cores)
      throws IOException {
    Map<String, ServerNow> states = new LinkedHashMap<>();
    try (TextTable table = TextTable.open(in, file, List.of("server", "free_cores"))) {
      for (String column : table.columns()) {
        // A misnamed state would give a job a server that is down.
        if (!column.isEmpty() && !COLUMNS.contains(column)) {
          throw table.headerFault(
              "there is no column %s; there are %s."
                  .formatted(BadInputException.quote(column), String.join(", ", COLUMNS)));
        }
      }
      for (TextTable.Row row; (row = table.next()) != null; ) {
        TextTable.Row own = row;
        String name = row.text("server").orElseThrow(() -> own.fault("it names no server."));
        if (states.put(name, stateOf(row, cores)) != null) {
          throw row.fault(BadInputException.quote(name) + " is listed twice; keep one row.");
        }
        if (states.size() > MOST_SERVERS) {
          throw row.fault("there are more than %,d servers.".formatted(MOST_SERVERS));
        }
      }
    }
    return states;
  }

  private static ServerNow stateOf(TextTable.Row row, int cores) {
    double free = row.number("free_cores");
    if (free < 0 || free > cores || free != Math.rint(free)) {
      throw row.outOfRange(
          "free_cores",
          "a whole number from 0 to %d, which is --cores-per-server".formatted(cores));
    }
    String state = row.text("state").orElse("awake");
    ServerNow.Power power =
        switch (state.toLowerCase(Locale.ROOT)) {
          case "awake" -> ServerNow.Power.AWAKE;
          case "waking" -> ServerNow.Power.WAKING;
          case "asleep" -> ServerNow.Power.ASLEEP;
          default ->
              throw row.fault(
                  "state is %s; it must be awake, waking or asleep. Leave out a server that is down."
                      .formatted(BadInputException.quote(state)));
        };
    if (power == ServerNow.Power.ASLEEP && free < cores) {
      throw row.fault(
          "a server that is asleep has all its %d cores free; check --cores-per-server."
              .formatted(cores));
    }
    return new ServerNow(
        (int) free,
        optional(row, "cpu_pct", 100 * (1 - free / cores), 100) / 100,
        3600 * optional(row, "hours_left", USUAL_HOURS, MOST_HOURS),
        power);
  }

  private static double optional(TextTable.Row row, String column, double usual, double most) {
    double value = row.text(column).isPresent() ? row.number(column) : usual;
    if (value < 0 || value > most) {
      throw row.outOfRange(column, "from 0 to %,.0f".formatted(most));
    }
    return value;
  }
}
