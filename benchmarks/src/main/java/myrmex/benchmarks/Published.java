package myrmex.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.TextTable;

/**
 * A published ETC instance, with the bound and the best makespan that {@code records.csv} lists.
 */
record Published(String name, Path file, double lpBound, double recordMakespan) {
  /** The instances of these shapes, such as {@code 512x16}. */
  static List<Published> list(Bench bench, String... shapes) throws IOException {
    Path records = bench.data("etc/records.csv");
    List<Published> instances = new ArrayList<>();
    try (InputStream in = Files.newInputStream(records);
        TextTable table =
            TextTable.open(in, records.toString(), List.of("instance", "lp_bound", "record"))) {
      for (TextTable.Row row; (row = table.next()) != null; ) {
        String name = row.text("instance").orElseThrow();
        if (List.of(shapes).contains(name.substring(0, name.indexOf('/')))) {
          instances.add(
              new Published(
                  name,
                  records.resolveSibling(name),
                  row.number("lp_bound"),
                  row.number("record")));
        }
      }
    }
    return instances;
  }

  /** Every method's gap is taken to the same listed bound, not to its own. */
  double gap(double makespan) {
    return makespan / lpBound - 1;
  }
}
