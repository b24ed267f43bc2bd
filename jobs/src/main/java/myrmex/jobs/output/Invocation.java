package myrmex.jobs.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * A command and its options, kept with its output so that {@code --resume} continues only the same
 * work.
 */
public record Invocation(Properties options) {
  static final String FILE = "_command";

  private static final Set<String> NOT_PART_OF_THE_WORK =
      Set.of("--out", "--overwrite", "--resume", "--device", "--or-anew");

  private static final String COMMAND = "the command";
  private static final String FILE_DATES = "the date of its input files";
  private static final String FOLDERS = "the checksum of its input folders";
  private static final String BEGUN_BY = "the format version that began it";

  /** An unfinished search may be told to stop sooner or later. */
  static final Set<String> STOPPING_RULES = Set.of("--time", "--gap");

  /**
   * A change in anything else makes it another run. A search's checkpoint itself tells whether it
   * began with one task at a time.
   */
  static final Set<String> MAY_CHANGE_MIDWAY =
      Set.of("--time", "--gap", "--exclusive", FILE_DATES, FOLDERS);

  /** An option that is given its default value, or the output folder, counts as not given. */
  public static Invocation of(ParseResult parsed, List<Path> inputs, Path out, Configuration conf)
      throws IOException {
    Properties options = new Properties();
    options.setProperty(COMMAND, parsed.commandSpec().name());
    for (OptionSpec option : parsed.matchedOptions()) {
      if (!NOT_PART_OF_THE_WORK.contains(option.longestName())
          && !Objects.equals(option.getValue(), option.initialValue())
          && !out.equals(option.getValue())) {
        options.setProperty(option.longestName(), String.join(",", option.originalStringValues()));
      }
    }
    StringJoiner dates = new StringJoiner(" and ");
    for (Path input : inputs) {
      FileSystem fs = input.getFileSystem(conf);
      if (fs.exists(input) && fs.getFileStatus(input).isFile()) {
        dates.add(Instant.ofEpochMilli(fs.getFileStatus(input).getModificationTime()).toString());
      }
    }
    options.setProperty(FILE_DATES, dates.toString());
    options.setProperty(FOLDERS, FolderContents.of(inputs, out, conf));
    return new Invocation(options);
  }

  static Optional<Invocation> readFrom(FileSystem fs, Path folder) throws IOException {
    if (!fs.exists(new Path(folder, FILE))) {
      return Optional.empty();
    }
    try (InputStream in = fs.open(new Path(folder, FILE))) {
      Properties options = new Properties();
      options.load(in);
      return Optional.of(new Invocation(options));
    }
  }

  void writeTo(FileSystem fs, Path folder) throws IOException {
    try (OutputStream out = fs.create(new Path(folder, FILE))) {
      options.store(out, null);
    }
  }

  boolean hasCommandOf(Invocation earlier) {
    return value(COMMAND).equals(earlier.value(COMMAND));
  }

  /** Whether format version 1 began the run. It recorded no checksum of folders. */
  boolean isBegunByVersion1() {
    return !options.containsKey(FOLDERS) || options.containsKey(BEGUN_BY);
  }

  /** This invocation, as the continuation of a run that format version 1 began. */
  Invocation continuingVersion1() {
    Properties marked = new Properties();
    marked.putAll(options);
    marked.setProperty(BEGUN_BY, "1");
    return new Invocation(marked);
  }

  /** How an earlier invocation differs from this one, such as {@code --seed was 3}. */
  Optional<String> differenceFrom(Invocation earlier, Set<String> ignored) {
    TreeSet<String> names = new TreeSet<>(options.stringPropertyNames());
    names.addAll(earlier.options.stringPropertyNames());
    names.removeAll(ignored);
    if (!earlier.options.containsKey(FOLDERS)) {
      names.remove(FOLDERS); // Results of format version 1 do not record it.
    }
    if (earlier.isBegunByVersion1()) {
      names.removeAll(Set.of(BEGUN_BY, "--hindsight")); // That version always packed in hindsight.
    }
    return names.descendingSet().stream()
        .filter(name -> !value(name).equals(earlier.value(name)))
        .findFirst()
        .map(
            name ->
                name.equals(FOLDERS)
                    ? "its input has changed since"
                    : name + " was " + earlier.value(name));
  }

  private String value(String name) {
    return options.getProperty(name, "not given");
  }
}
