package myrmex.etl.schema;

import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.Kind.INT;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.optional;
import static myrmex.etl.table.Column.required;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import myrmex.core.TimeRange;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Table;

/** The table of either Google trace that says when machines come, go and change. */
public final class MachineEvents {
  /** The table's name. */
  public static final String NAME = "machine_events";

  /** What happens to a machine. */
  public enum Change {
    ADD,
    REMOVE,
    UPDATE
  }

  /** One row. A CPU capacity that the log does not have is NaN. */
  public record Event(long machine, double timeS, Change change, double cpuCapacity) {}

  private static final List<Change> BY_CODE = List.of(Change.ADD, Change.REMOVE, Change.UPDATE);

  /** 2011 has event_type, from 0, and 2019 has type, from 1. */
  private static final Table BOTH_YEARS =
      new Table(
          NAME,
          List.of(
              required("machine_id", LONG),
              optional("time_us", LONG),
              optional("event_type", INT),
              optional("type", INT),
              optional("cpu_capacity", DOUBLE)));

  private MachineEvents() {}

  /**
   * Streams the events, in no particular order. Those without a time or a known type, and those
   * after the trace's end, are left out. A machine that is present when the dataset's range starts
   * is added at that time.
   *
   * @throws BadInputException if a file is damaged, or was written by a newer release
   */
  public static void read(Dataset tables, Consumer<Event> sink) throws IOException {
    TimeRange range = tables.range();
    double since = range.sinceMicros() / 1e6;
    List<Event> before = new ArrayList<>();
    if (range.sinceMicros() > Long.MIN_VALUE) {
      TimeRange earlier = new TimeRange(Long.MIN_VALUE, range.sinceMicros() - 1);
      scan(new Dataset(tables.conf(), tables.root(), earlier), before::add);
    }
    before.sort(Comparator.comparingDouble(Event::timeS));
    Map<Long, Double> present = new TreeMap<>();
    for (Event event : before) {
      if (event.change() == Change.REMOVE) {
        present.remove(event.machine());
      } else {
        present.merge(event.machine(), event.cpuCapacity(), (old, now) -> now.isNaN() ? old : now);
      }
    }
    present.forEach((machine, cpu) -> sink.accept(new Event(machine, since, Change.ADD, cpu)));
    scan(tables, sink);
  }

  private static void scan(Dataset tables, Consumer<Event> sink) throws IOException {
    tables.scan(
        BOTH_YEARS,
        row -> {
          int code = !row.isNull(2) ? row.getInt(2) : !row.isNull(3) ? row.getInt(3) - 1 : -1;
          if (code >= 0
              && code < BY_CODE.size()
              && !row.isNull(1)
              && row.getLong(1) != Long.MAX_VALUE) {
            sink.accept(
                new Event(
                    row.getLong(0),
                    row.getLong(1) / 1e6,
                    BY_CODE.get(code),
                    row.getDoubleOrNaN(4)));
          }
        });
  }
}
