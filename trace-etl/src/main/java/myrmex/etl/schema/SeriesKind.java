package myrmex.etl.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.parquet.io.api.Binary;

/** What a series describes, and how the values that share a slot are put together. */
public enum SeriesKind {
  /** A task of a Google trace: the mean over the time that has a value. */
  TASK,
  /** A machine of a Google trace: the sum of its tasks, each for its share of the slot. */
  MACHINE,
  /** A PBS node: the mean utilisation of its occupied cores, and the sum of those cores. */
  NODE,
  /** A series of a CSV file: the mean over the time that has a value. */
  GIVEN,
  /** All jobs of a batch system: the cores that they hold, and that they wait for. */
  CLUSTER,
  /** The same for the jobs of one queue. */
  QUEUE;

  public static final String RUNNING_CORES = "running_cores";
  public static final String WAITING_CORES = "waiting_cores";
  public static final List<String> LOAD_METRICS = List.of(RUNNING_CORES, WAITING_CORES);
  public static final List<String> NODE_METRICS = List.of("cpu_pct", "cores");
  public static final List<String> JOB_LOG_METRICS =
      Stream.concat(NODE_METRICS.stream(), LOAD_METRICS.stream()).toList();
  private static final int CORES = NODE_METRICS.indexOf("cores");

  @SuppressWarnings("ImmutableEnumChecker") // A constant Binary never changes.
  private final Binary text = Binary.fromConstantByteArray(toString().getBytes(UTF_8));

  public static SeriesKind named(String text) {
    return valueOf(text.toUpperCase(Locale.ROOT));
  }

  /** As in the kind column. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Its value in the kind column. */
  public Binary text() {
    return text;
  }

  /** Whether it has the {@link #LOAD_METRICS}. */
  public boolean isLoad() {
    return this == CLUSTER || this == QUEUE;
  }

  public boolean isSum(int metric) {
    return this == MACHINE || (this == NODE && metric == CORES);
  }

  /** What a span with these values counts for in a mean, beside its length. */
  public double weightOf(double[] values) {
    return this == NODE ? values[CORES] : 1;
  }
}
