package myrmex.etl.derive;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import myrmex.etl.schema.SeriesGrid;
import org.apache.commons.io.FilenameUtils;

/**
 * What the files of a job log show beyond their records: that a silence inside a file is real, and
 * that a file is missing between two others. Each array has the start and the end of one stretch
 * after another, in epoch seconds.
 */
public record FileCoverage(long[] covered, long[] gaps) implements Serializable {
  public static final FileCoverage NONE = new FileCoverage(new long[0], new long[0]);

  /** A day's file fits into this, even if the clocks changed and the one before was made late. */
  private static final long SHORTEST_GAP = 20 * 3600;

  private static final Pattern DATE =
      Pattern.compile("(?<![0-9])([0-9]{4})-?([0-9]{2})-?([0-9]{2})(?![0-9])");

  /** Epoch seconds between which a file has every job. */
  public record Window(long from, long to) {
    Window with(Window other) {
      return new Window(Math.min(from, other.from), Math.max(to, other.to));
    }
  }

  /** A file has several windows if it was joined from several, and none if it is empty. */
  public record File(String name, List<Window> windows) {}

  /** The date in a file's name. */
  public static Optional<LocalDate> dateOf(String path) {
    Matcher date = DATE.matcher(FilenameUtils.getName(path));
    try {
      return date.find()
          ? Optional.of(LocalDate.parse(date.group(1) + "-" + date.group(2) + "-" + date.group(3)))
          : Optional.empty();
    } catch (DateTimeParseException otherDigits) {
      return Optional.empty();
    }
  }

  /** Of files that each hold a day or more. */
  public static FileCoverage of(List<File> files, LogCoverage records, SeriesGrid grid) {
    LongArrayList covered = new LongArrayList();
    List<Window> gaps = new ArrayList<>();
    for (Window window : windowsOf(files)) {
      if (!covered.isEmpty() && window.from() - covered.topLong() < SHORTEST_GAP) {
        covered.add(Math.max(covered.popLong(), window.to()));
        continue;
      }
      if (!covered.isEmpty()) {
        gaps.add(new Window(covered.topLong(), window.from()));
      }
      covered.add(window.from());
      covered.add(window.to());
    }
    if (!covered.isEmpty() && records.end() - covered.topLong() >= SHORTEST_GAP) {
      // Only a few jobs go on after the last window. The gap takes in the slot of the last record.
      gaps.add(
          new Window(
              covered.topLong(),
              records.edges()[records.edges().length - 1] + grid.step() / SeriesGrid.SECOND));
    }
    LogCoverage.Builder recorded = new LogCoverage.Builder();
    recorded.add(records);
    long[] plausible = recorded.build(LogCoverage.LONGEST_HOLIDAY).edges();
    return new FileCoverage(
        combine(covered.toLongArray(), plausible, Boolean::logicalAnd), ofGaps(gaps, grid).gaps);
  }

  /** Of files that show only what is missing. A slot is, if most of it is. */
  public static FileCoverage ofGaps(List<Window> gaps, SeriesGrid grid) {
    long step = grid.step() / SeriesGrid.SECOND;
    long[] all = new long[0];
    for (Window gap : gaps) {
      long[] slots =
          LongStream.of(gap.from(), gap.to())
              .map(time -> (time + step / 2) / step * step)
              .toArray();
      all = slots[0] < slots[1] ? combine(all, slots, Boolean::logicalOr) : all;
    }
    return new FileCoverage(new long[0], all);
  }

  /** By their starts. Files that are named for successive days have one window together. */
  private static List<Window> windowsOf(List<File> files) {
    List<Window> windows = new ArrayList<>();
    TreeMap<LocalDate, List<Window>> byDate = new TreeMap<>();
    for (File file : files) {
      dateOf(file.name())
          .filter(date -> file.windows().size() <= 1)
          .map(date -> byDate.computeIfAbsent(date, unused -> new ArrayList<>()))
          .orElse(windows)
          .addAll(file.windows());
    }
    List<Window> run = new ArrayList<>();
    byDate.forEach(
        (date, ofDate) -> {
          run.addAll(ofDate);
          if (!byDate.containsKey(date.plusDays(1))) {
            run.stream().reduce(Window::with).ifPresent(windows::add);
            run.clear();
          }
        });
    windows.sort(Comparator.comparingLong(Window::from));
    return windows;
  }

  /** Corrects the silences of what the records cover. */
  public LogCoverage correct(LogCoverage records) {
    long[] edges = records.edges();
    if (edges.length == 0) {
      return records;
    }
    long[] whole = {edges[0], edges[edges.length - 1]};
    edges = combine(edges, combine(covered, whole, Boolean::logicalAnd), Boolean::logicalOr);
    edges = combine(edges, gaps, (shown, missing) -> shown && !missing);
    return edges.length == 0
        ? LogCoverage.NONE
        : new LogCoverage(edges, Math.min(records.end(), edges[edges.length - 1]));
  }

  FileCoverage missingBefore(long seconds) {
    return new FileCoverage(
        covered, combine(gaps, new long[] {Long.MIN_VALUE, seconds}, Boolean::logicalOr));
  }

  boolean misses(long seconds) {
    return holds(gaps, seconds);
  }

  /** The time before which both have the same gaps. */
  long agreesUntil(FileCoverage other) {
    return LongStream.of(combine(gaps, other.gaps, Boolean::logicalXor))
        .findFirst()
        .orElse(Long.MAX_VALUE);
  }

  private static boolean holds(long[] edges, long seconds) {
    return LogCoverage.edgesUpTo(edges, seconds) % 2 == 1;
  }

  /** The stretches in which a rule is true of lying in the ones and in the others. */
  private static long[] combine(long[] ones, long[] others, BiPredicate<Boolean, Boolean> rule) {
    LongArrayList edges = new LongArrayList();
    for (long time :
        LongStream.concat(Arrays.stream(ones), Arrays.stream(others)).sorted().toArray()) {
      if (rule.test(holds(ones, time), holds(others, time)) != (edges.size() % 2 == 1)) {
        edges.add(time);
      }
    }
    return edges.toLongArray();
  }
}
