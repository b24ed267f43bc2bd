package myrmex.grid.study;

import java.io.Serializable;
import java.util.Locale;

/** Something that a study measures. Each study declares its own, as an enum. */
public interface Metric extends Serializable {
  String name();

  /** Its name in the CSV files and in the summary. A time in seconds ends in {@code _s}. */
  default String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
