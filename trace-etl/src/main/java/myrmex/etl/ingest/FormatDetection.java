package myrmex.etl.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Tells the format of some files, by asking each {@link TraceFormat} what it recognises. */
public final class FormatDetection {
  private static final List<TraceFormat> FORMATS = List.of(TraceFormat.values());
  private static final int FILES_NAMED = 3;

  /** Notes and scripts may quote a line of any format. */
  private static final Pattern PROSE =
      Pattern.compile(
          "(?i)(read_?me|licen[sc]e|notice|notes|changelog)(\\.txt)?|.*\\.(md|rst|html?|sh|py|ipynb|sql)");

  private final Configuration conf;
  private final ReadOptions options;
  private final List<InputFile> files;

  /** The files that each format, and no other, reads. */
  private final Map<TraceFormat, List<InputFile>> read = new EnumMap<>(TraceFormat.class);

  private final List<FileVerdicts> ambiguous = new ArrayList<>();
  private final List<FileVerdicts> unread = new ArrayList<>();

  /** Looks at the start of each file. */
  FormatDetection(Configuration conf, ReadOptions options, List<InputFile> files)
      throws IOException {
    this.conf = conf;
    this.options = options;
    this.files = files;
    for (InputFile file : files) {
      if (!PROSE.matcher(file.stem()).matches()) {
        examine(file);
      }
    }
  }

  /**
   * The format of the files under {@code input}.
   *
   * @param names how to name a path in messages
   * @throws BadInputException unless they leave no doubt
   */
  public static TraceFormat of(
      Configuration conf, ReadOptions options, Path input, Function<Path, String> names)
      throws IOException {
    List<InputFile> files = new InputListing(input.getFileSystem(conf), names).filesOf(input);
    return new FormatDetection(conf, options, files).choose(names.apply(input));
  }

  private void examine(InputFile file) throws IOException {
    List<TraceFormat> claimants = FileVerdicts.claimants(file, options, conf);
    // In a folder of thousands, one format's look at each further file is enough.
    FileVerdicts verdicts =
        FileVerdicts.of(
            file, claimants.isEmpty() ? List.copyOf(read.keySet()) : claimants, options, conf);
    if (claimants.isEmpty() && verdicts.readers().isEmpty()) {
      verdicts = FileVerdicts.of(file, FORMATS, options, conf);
    }
    if (verdicts.readers().isEmpty()) {
      unread.add(verdicts);
      return;
    }
    List<TraceFormat> readers = List.copyOf(verdicts.readers());
    // An empty file is taken for its name alone, which says too little.
    if (!read.keySet().containsAll(readers) && startOf(file).isEmpty()) {
      return;
    }
    if (readers.size() == 1) {
      read.computeIfAbsent(readers.get(0), format -> new ArrayList<>()).add(file);
    } else {
      ambiguous.add(verdicts);
    }
  }

  /** The first line with any text, cut short. */
  private String startOf(InputFile file) throws IOException {
    return Lines.head(conf, file).stream().filter(line -> !line.isBlank()).findFirst().orElse("");
  }

  private TraceFormat choose(String input) throws IOException {
    for (FileVerdicts file : ambiguous) {
      // The other files of the folder may settle it.
      if (file.readers().stream().noneMatch(read::containsKey)) {
        throw new BadInputException(
            "%s could be read as %s.\nGive --format with the one that it is."
                .formatted(file.file().name(), anyOf(file.readers())));
      }
    }
    if (read.isEmpty()) {
      throw new BadInputException(whyNone(input));
    }
    Map<TraceFormat, List<InputFile>> found = withWeightyRefusals();
    if (found.size() > 1) {
      throw new BadInputException(
          "%s holds files of %d formats: %s.\nGive --format %s to read those and skip the rest, or an --input with one format."
              .formatted(
                  input,
                  found.size(),
                  found.entrySet().stream()
                      .map(entry -> entry.getKey() + " (" + named(entry.getValue()) + ")")
                      .collect(Collectors.joining(", ")),
                  anyOf(found.keySet())));
    }
    return found.keySet().iterator().next();
  }

  /**
   * A small file that another format refuses is a stray. If such files are most of the input, the
   * readable one is more likely the stray, and must not be ingested in their place.
   */
  private Map<TraceFormat, List<InputFile>> withWeightyRefusals() {
    long readBytes = read.values().stream().mapToLong(FormatDetection::bytes).sum();
    Map<TraceFormat, List<InputFile>> found = new EnumMap<>(TraceFormat.class);
    for (FileVerdicts file : unread) {
      file.onlyRefuser()
          .ifPresent(
              format -> found.computeIfAbsent(format, key -> new ArrayList<>()).add(file.file()));
    }
    found.values().removeIf(refused -> bytes(refused) <= readBytes);
    found.putAll(read);
    return found;
  }

  private String whyNone(String input) throws IOException {
    List<FileVerdicts> largestFirst =
        unread.stream()
            .sorted(Comparator.comparingLong((FileVerdicts file) -> -file.file().bytes()))
            .toList();
    for (FileVerdicts file : largestFirst) {
      if (!file.refusals().isEmpty()) {
        return file.refusal();
      }
    }
    String none = input + " holds no log in a format that Myrmex reads.";
    for (FileVerdicts file : largestFirst) {
      Optional<String> cause = causeOf(file);
      if (cause.isPresent()) {
        return "%s\nFound %s: %s.".formatted(none, file.file().name(), cause.get());
      }
    }
    return files.isEmpty()
        ? none + " Found no files there."
        : "%s Found %s.\nGive --format %s to see what that format expects."
            .formatted(none, named(files), anyOf(FORMATS));
  }

  private Optional<String> causeOf(FileVerdicts file) throws IOException {
    if (file.strangers().values().stream().distinct().count() > 1) {
      String start = startOf(file.file());
      if (start.isBlank()) {
        return Optional.of("it is empty");
      }
      if (start.indexOf('\0') >= 0) {
        return Optional.of(LineParser.Rejected.NOT_UTF_8);
      }
    }
    return file.nearCause();
  }

  /** What to tell a user who gave a format that reads none of the files, if another does. */
  Optional<String> adviceInsteadOf(TraceFormat given) {
    Map<TraceFormat, InputFile> others = new EnumMap<>(TraceFormat.class);
    read.forEach((format, own) -> others.put(format, own.get(0)));
    ambiguous.forEach(
        file -> file.readers().forEach(format -> others.putIfAbsent(format, file.file())));
    if (others.isEmpty() || others.containsKey(given)) {
      return Optional.empty();
    }
    return Optional.of(
        others.entrySet().stream()
            .map(entry -> entry.getValue().name() + " is read by --format " + entry.getKey())
            .collect(Collectors.joining(", and ")));
  }

  private static long bytes(List<InputFile> files) {
    return files.stream().mapToLong(InputFile::bytes).sum();
  }

  private static String named(List<InputFile> files) {
    int more = files.size() - FILES_NAMED;
    return files.stream().limit(FILES_NAMED).map(InputFile::name).collect(Collectors.joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }

  private static String anyOf(Collection<TraceFormat> formats) {
    List<String> names = formats.stream().map(TraceFormat::toString).toList();
    return String.join(", ", names.subList(0, names.size() - 1))
        + " or "
        + names.get(names.size() - 1);
  }
}
