package myrmex.etl.derive;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Json;
import myrmex.etl.table.TableFile;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The derived files of a dataset by {@linkplain Periods period}, and the state at the end of each
 * period. An append keeps the periods that its data cannot change, and resumes from that state.
 *
 * <p>A table whose name starts with {@link #STATE_PREFIX} holds state. Other tables that start with
 * an underscore hold rows that only later appends read.
 */
public final class Checkpoints {
  public static final String STATE_PREFIX = "_state_";

  /** The folder of the small files that only appends read. */
  public static final String FOLDER = "_append";

  private static final String INDEX_FILE = FOLDER + "/periods.json";
  private static final String FORMAT_FILE = FOLDER + "/format.json";

  /** Raise it whenever derived rows or their state change: the next append then derives all. */
  private static final int VERSION = 4;

  /**
   * What {@link #INDEX_FILE} holds.
   *
   * @param counts for each period, what its rows leave out or merge
   * @param files how many derived files there are
   */
  private record Index(
      int version,
      String options,
      int partitions,
      int files,
      TreeMap<Long, Map<String, Long>> counts) {}

  private final Dataset tables;
  private final Optional<Dataset> earlier;
  private final String options;
  private final Consumer<String> progress;
  private final List<TableFile> earlierRaw;
  private final List<TableFile> files = new ArrayList<>();
  private final TreeMap<Long, Map<String, Long>> counts = new TreeMap<>();
  private String whyWhole = "the new data reaches back to their start";
  private int partitions;
  private long addedRows;
  private Periods wanted = Periods.WHOLE;
  private @Nullable Record formatState;
  private boolean announced;
  private boolean resumed;

  /**
   * Those of an earlier ingest, as far as they can be used.
   *
   * @param earlierFiles all files of the earlier dataset
   * @param options all that the derived tables depend on, besides the raw ones
   */
  public Checkpoints(
      Dataset tables,
      Optional<Dataset> earlier,
      List<TableFile> earlierFiles,
      String options,
      Consumer<String> progress)
      throws IOException {
    this.tables = tables;
    this.earlier = earlier;
    this.options = options;
    this.progress = progress;
    this.earlierRaw = earlierFiles.stream().filter(file -> !file.source().isEmpty()).toList();
    List<TableFile> derived =
        earlierFiles.stream()
            .filter(file -> file.source().isEmpty() && !CurveTable.holdsLoad(file))
            .toList();
    Index index = read(INDEX_FILE, Index.class).orElse(null);
    if (index == null || index.files() != derived.size()) {
      discard("the folder has no checkpoint");
    } else if (index.version() != VERSION) {
      discard("another release wrote them");
    } else if (!index.options().equals(options)) {
      discard("an option has changed");
    } else {
      files.addAll(derived);
      counts.putAll(index.counts());
      partitions = index.partitions();
    }
  }

  /** A file that the last ingest saved. */
  <R extends Record> Optional<R> read(String name, Class<R> type) throws IOException {
    return earlier.isPresent() && earlier.get().owns(name)
        ? Json.read(tables.conf(), new Path(earlier.get().root(), name), type)
        : Optional.empty();
  }

  /** Gives up all earlier periods. The reason follows the word "because". */
  public void discard(String reason) {
    whyWhole = reason;
    files.clear();
    counts.clear();
    partitions = 0;
  }

  /** What the format saved, if there is a checkpoint to resume from. */
  public <R extends Record> Optional<R> earlierState(Class<R> type) throws IOException {
    Optional<R> state = counts.isEmpty() ? Optional.empty() : read(FORMAT_FILE, type);
    if (state.isEmpty() && !counts.isEmpty()) {
      discard("the folder has no checkpoint");
    }
    return state;
  }

  /** Saves what the format needs at the next append, besides its state tables. */
  public void saveState(Record state) {
    formatState = state;
  }

  /** The files of a raw table before this append, in order. */
  public List<TableFile> earlierRaw(String table) {
    return earlierRaw.stream().filter(file -> file.table().equals(table)).toList();
  }

  /** The starts of the periods, but for the first. */
  public NavigableSet<Long> cuts() {
    return new TreeSet<>(counts.tailMap(Periods.BEGINNING, false).keySet());
  }

  /** The start of the period that holds a position. */
  public long holding(long position) {
    return Objects.requireNonNullElse(counts.floorKey(position), Periods.BEGINNING);
  }

  /** The files of a derived table. */
  public List<TableFile> files(String table) {
    return files.stream().filter(file -> file.table().equals(table)).toList();
  }

  /** The files of a table in the periods from this cut on. */
  public List<TableFile> filesFrom(long cut, String table) {
    return files(table).stream().filter(file -> Periods.of(file) >= cut).toList();
  }

  /** The files of a table in the period that ends at this cut. */
  public List<TableFile> filesEndedBy(long cut, String table) {
    return cut == Periods.BEGINNING
        ? List.of()
        : files(table).stream()
            .filter(file -> holding(Periods.of(file)) == holding(cut - 1))
            .toList();
  }

  /**
   * Drops the periods from {@code start} on, which the caller then derives again.
   *
   * @param all the periods that the whole dataset should have
   * @param shown {@code start} as the user knows it
   */
  public Periods resumeFrom(long start, Periods all, String shown) {
    resumed = start != Periods.BEGINNING;
    if (resumed) {
      progress.accept("keeping the derived tables before " + shown);
    } else {
      announceWhole();
      partitions = 0;
    }
    wanted = all;
    Periods periods = all.from(start);
    files.removeIf(file -> Periods.of(file) >= start);
    counts.tailMap(start, true).clear();
    counts.put(start, new LinkedHashMap<>());
    Arrays.stream(periods.cuts()).forEach(cut -> counts.put(cut, new LinkedHashMap<>()));
    return periods;
  }

  /** The same for periods of time. */
  public Periods resumeFrom(long startMicros, Periods all) {
    long seconds = Math.floorDiv(startMicros, SeriesGrid.SECOND);
    return resumeFrom(startMicros, all, Instant.ofEpochSecond(seconds).toString());
  }

  void announceWhole() {
    if (earlier.isPresent() && !announced) {
      announced = true;
      progress.accept("deriving all tables again, because " + whyWhole);
    }
  }

  /** Whether any earlier period is kept. */
  public boolean isResumed() {
    return resumed;
  }

  /** Drops more periods of some tables, and returns all periods from there on. */
  public Periods dropFrom(long start, String... names) {
    files.removeIf(file -> List.of(names).contains(file.table()) && Periods.of(file) >= start);
    return new Periods(
        start, cuts().tailSet(start, false).stream().mapToLong(cut -> cut).toArray());
  }

  /** Takes a new file, which lies in the scratch folder. */
  public void add(TableFile file) {
    files.add(file);
    addedRows += file.rows();
  }

  void count(long period, String key, long count) {
    counts
        .computeIfAbsent(holding(period), unused -> new LinkedHashMap<>())
        .merge(key, count, Long::sum);
  }

  /** The counts of all periods together. */
  Map<String, Long> totals() {
    Map<String, Long> totals = new LinkedHashMap<>();
    for (Map<String, Long> period : counts.values()) {
      period.forEach((key, count) -> totals.merge(key, count, Long::sum));
    }
    return totals;
  }

  /** Among how many files the curves of one period are divided; 0 if that is still open. */
  int partitions() {
    return partitions;
  }

  void setPartitions(int count) {
    partitions = count;
  }

  /**
   * Merges old periods, moves the new files into the dataset, and saves the state. Returns all
   * derived files.
   *
   * @param kept takes the earlier files among them, which stay where they are
   */
  public List<TableFile> commit(Path scratch, Consumer<Path> kept) throws IOException {
    Compaction compaction = new Compaction(tables, scratch, addedRows);
    long last = holding(Long.MAX_VALUE);
    files.removeIf(file -> file.table().startsWith("_") && Periods.of(file) >= last);
    for (long cut : cuts()) {
      long before = holding(cut - 1);
      List<TableFile> both =
          files.stream()
              .filter(file -> List.of(before, cut).contains(holding(Periods.of(file))))
              .toList();
      if (Arrays.binarySearch(wanted.cuts(), cut) < 0 && compaction.isWorthMerging(both)) {
        files.removeIf(
            file -> file.table().startsWith(STATE_PREFIX) && holding(Periods.of(file)) == before);
        Objects.requireNonNull(counts.remove(cut))
            .forEach((key, count) -> count(before, key, count));
      }
    }
    boolean divided = !cuts().isEmpty();
    List<TableFile> placed = compaction.place(files, divided, this::holding, kept);
    if (divided && formatState != null) {
      Index index = new Index(VERSION, options, partitions, placed.size(), counts);
      Json.write(tables.conf(), new Path(tables.root(), INDEX_FILE), index);
      Json.write(tables.conf(), new Path(tables.root(), FORMAT_FILE), formatState);
    }
    return placed;
  }
}
