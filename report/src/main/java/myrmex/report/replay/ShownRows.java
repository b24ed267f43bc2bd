package myrmex.report.replay;

import java.util.ArrayList;
import java.util.List;
import myrmex.report.replay.ReplayResult.Row;

/** The rows of the console and the report: those that were asked for, and always the baseline. */
record ShownRows(ReplayResult result) {
  List<Row> all() {
    List<Row> rows = new ArrayList<>(result.results());
    if (rows.stream().noneMatch(this::isBaseline)) {
      int ownSize = rows.stream().map(Row::cores).toList().indexOf(result.ownCores());
      rows.add(Math.max(0, ownSize), result.baseline());
    }
    return rows;
  }

  /** As a cell of a table. */
  String changeOf(Row row) {
    if (isBaseline(row)) {
      return "baseline";
    }
    return row.sameJobs() ? Phrases.change(row.waitChange()) : "not comparable";
  }

  private boolean isBaseline(Row row) {
    return row.cores() == result.ownCores() && row.policy().equals(result.baseline().policy());
  }
}
