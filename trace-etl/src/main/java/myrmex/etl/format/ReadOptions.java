package myrmex.etl.format;

import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import myrmex.core.TypedTime;

/**
 * What the user says of a file's header, times and numbers, where its format leaves them open.
 *
 * @param names for a column of the header, in lower case, the name that it gets
 * @param ignored columns of the header, in lower case, that are not read
 * @param zone of the times that have no offset; if empty, UTC
 */
public record ReadOptions(
    Map<String, String> names,
    Set<String> ignored,
    TypedTime.Style times,
    Optional<ZoneId> zone,
    Comma comma,
    Optional<Duplicates> duplicates,
    Shape shape) {
  public static final ReadOptions NONE =
      new ReadOptions(
          Map.of(),
          Set.of(),
          TypedTime.Style.AUTO,
          Optional.empty(),
          Comma.AUTO,
          Optional.empty(),
          Shape.AUTO);

  /** What the columns of values are, in a file where no column names the series. */
  public enum Shape {
    /** Whatever their names show. */
    AUTO,
    /** Each is a series. */
    WIDE,
    /** Each is a metric of the one series that the file is named after. */
    FILE;

    /** The name on the command line. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What a comma in a number marks. */
  public enum Comma {
    /** Whatever the file's own numbers show. */
    AUTO,
    THOUSANDS,
    DECIMAL;

    /** The name on the command line. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What counts where one ingest gives a series several values at one time. */
  public enum Duplicates {
    LAST,
    MAX,
    MEAN;

    /** The name on the command line. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** These options, with an earlier ingest's zone and rule for duplicates where they have none. */
  public ReadOptions orEarlier(Optional<ZoneId> earlierZone, Optional<Duplicates> earlierRule) {
    return new ReadOptions(
        names,
        ignored,
        times,
        zone.or(() -> earlierZone),
        comma,
        duplicates.or(() -> earlierRule),
        shape);
  }
}
