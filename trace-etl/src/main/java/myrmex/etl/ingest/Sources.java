package myrmex.etl.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.etl.format.FormatReader;
import myrmex.etl.table.NaturalOrder;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** The input files, sorted into those that will be read, in shard order, and the others. */
record Sources(List<Source> read, List<Ingestion.SkippedFile> skipped) {
  private static final int FILES_NAMED = 5;

  /** What browsers and file managers add to the name of a second copy. */
  private static final Pattern COPY_MARK =
      Pattern.compile("(?i) ?\\([0-9]+\\)|( -)? copy( [0-9]+)?");

  private static final Pattern ARCHIVE = Pattern.compile("(?i)\\.(zip|7z|tgz|tar(\\.\\w+)?)$");
  private static final Pattern OTHER_COMPRESSION = Pattern.compile("(?i)\\.(bz2|xz|zst|lz4|z)$");

  /** Of the names of files. */
  static final Comparator<String> SHARD_ORDER =
      Comparator.comparing(InputFile::stemOf, NaturalOrder::compare)
          .thenComparing(
              name -> name.substring(0, name.lastIndexOf('/') + 1), NaturalOrder::compare)
          .thenComparing(name -> !InputFile.isGzipName(name));

  /**
   * Looks at the start of each file.
   *
   * @throws BadInputException if none can be read
   */
  static Sources among(
      List<InputFile> files, String input, IngestSettings settings, Configuration conf)
      throws IOException {
    TraceFormat format = settings.format();
    FormatReader reader =
        format
            .reader(settings.series())
            .among(
                files.stream().filter(file -> !ARCHIVE.matcher(file.name()).find()).toList(), conf);
    Sources sources = new Sources(new ArrayList<>(), new ArrayList<>());
    Map<String, Source> lastOfTable = new HashMap<>();
    for (InputFile file :
        files.stream().sorted(Comparator.comparing(InputFile::name, SHARD_ORDER)).toList()) {
      FormatReader.Recognition found = recognize(file, reader, conf);
      if (found instanceof FormatReader.Unrelated unrelated) {
        sources.skip(file, unrelated.reason());
      } else if (found instanceof FormatReader.Layout layout) {
        Source last = lastOfTable.get(layout.table());
        if (last != null && repeats(file, last.file(), reader, conf)) {
          sources.skip(file, "a copy of " + last.file().path().getName());
        } else {
          Source source = new Source(file, layout, last == null ? 0 : last.number() + 1);
          lastOfTable.put(layout.table(), source);
          sources.read.add(source);
        }
      }
    }
    if (sources.read.isEmpty()) {
      throw new BadInputException(
          "%s holds no %s trace. Give --input %s.\n%s"
              .formatted(input, format, reader.expectedInput(), sources.describeSkipped()));
    }
    return sources;
  }

  static FormatReader.Recognition recognize(InputFile file, FormatReader reader, Configuration conf)
      throws IOException {
    if (file.stem().equals("summary.json")) {
      return new FormatReader.Unrelated("a summary, not a log");
    }
    if (ARCHIVE.matcher(file.name()).find()) {
      return new FormatReader.Unrelated("an archive; unpack it to have its files read");
    }
    if (OTHER_COMPRESSION.matcher(file.name()).find()) {
      throw new BadInputException(
          file.name() + " is compressed, but not with gzip. Unpack it, or leave it out.");
    }
    return reader.recognize(file, conf);
  }

  /**
   * Unzipping leaves a twin beside a file, and a log may then grow. Namesakes in two folders could
   * be anything.
   */
  private static boolean repeats(
      InputFile file, InputFile earlier, FormatReader reader, Configuration conf)
      throws IOException {
    String original = COPY_MARK.matcher(file.stem()).replaceAll("");
    if (!original.equals(COPY_MARK.matcher(earlier.stem()).replaceAll(""))) {
      return false;
    }
    if (file.stem().equals(earlier.stem()) && file.folder().equals(earlier.folder())) {
      return reader.isShardName(original)
          || Lines.fingerprintOfStart(conf, file, Long.MAX_VALUE)
              .equals(Lines.fingerprintOfStart(conf, earlier, Long.MAX_VALUE));
    }
    if (reader.isShardName(original)) {
      throw new BadInputException(
          "%s and %s are the same shard.\nGive --input a folder or a glob that holds only one."
              .formatted(earlier.name(), file.name()));
    }
    return false;
  }

  private void skip(InputFile file, String reason) {
    skipped.add(new Ingestion.SkippedFile(file.name(), reason));
  }

  private String describeSkipped() {
    if (skipped.isEmpty()) {
      return "Found no files there.";
    }
    Ingestion.SkippedFile first = skipped.get(0);
    String others =
        skipped.stream()
            .limit(FILES_NAMED)
            .skip(1)
            .map(file -> ", " + file.file())
            .collect(Collectors.joining());
    int more = skipped.size() - FILES_NAMED;
    return "Found %s (%s)%s%s."
        .formatted(first.file(), first.reason(), others, more > 0 ? " and " + more + " more" : "");
  }
}
