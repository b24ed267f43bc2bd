package myrmex.report;

import java.io.IOException;
import java.util.List;
import myrmex.core.CsvOutput;

/** Where a stage's CSV files go. */
@FunctionalInterface
public interface CsvFolder {
  CsvOutput create(String name, List<String> header) throws IOException;

  /** With the header as it stands in the file. */
  default CsvOutput create(String name, String header) throws IOException {
    return create(name, List.of(header.split(",", -1)));
  }

  /** A cell: empty if unknown, and to six decimals, so that the order of a sum does not show. */
  static Object known(double value) {
    return Double.isFinite(value) ? (Object) (Math.rint(value * 1e6) / 1e6) : "";
  }
}
