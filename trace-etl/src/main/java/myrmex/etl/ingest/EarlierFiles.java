package myrmex.etl.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.derive.Checkpoints;
import myrmex.etl.format.FormatReader;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Json;
import myrmex.etl.table.TableFile;
import myrmex.etl.text.Fingerprint;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The raw files that an append starts from, and what becomes of each when new ones come. */
final class EarlierFiles {
  private static final String KNOWN_FILE = Checkpoints.FOLDER + "/inputs.json";
  private static final String UNCHANGED = "already ingested";

  /** An input file that adds nothing as long as it has this size and date. */
  private record Known(String stamp, String reason) {}

  /** The files that were read and found to repeat another, by name. */
  private record Repeats(Map<String, Known> files) {}

  private final Configuration conf;
  private final FormatReader reader;
  private final Optional<Dataset> dataset;
  private final List<TableFile> files;
  private final List<RawFile> all;
  private final List<RawFile> kept;
  private final Map<RawFile, RawFile> replaced = new HashMap<>();
  private final Map<String, Known> ingested = new HashMap<>();
  private final Map<String, Known> repeats = new TreeMap<>();
  private final int ingest;

  /**
   * The files in a folder, or none.
   *
   * @throws BadInputException if they are of another format
   */
  EarlierFiles(Configuration conf, TraceFormat format, Optional<Path> folder) throws IOException {
    this.conf = conf;
    this.reader = format.reader();
    this.dataset = folder.map(root -> new Dataset(conf, root));
    this.files = dataset.isPresent() ? dataset.get().allFiles() : List.of();
    this.all = folder.map(root -> RawFile.among(files, root)).orElse(List.of());
    this.kept = new ArrayList<>(all);
    all.forEach(file -> ingested.put(file.source(), new Known(file.stamp(), UNCHANGED)));
    if (dataset.isPresent() && dataset.get().owns(KNOWN_FILE)) {
      Json.read(conf, new Path(dataset.get().root(), KNOWN_FILE), Repeats.class)
          .ifPresent(stored -> repeats.putAll(stored.files()));
    }
    this.ingest =
        1 + kept.stream().mapToInt(file -> IngestHistory.of(file.file()).latest()).max().orElse(0);
    if (!kept.isEmpty() && !kept.get(0).format().equals(format.toString())) {
      throw new BadInputException(
          "--out holds a %s trace, and --format is %s. Ingest each format into a folder of its own."
              .formatted(kept.get(0).format(), format));
    }
  }

  Optional<Dataset> dataset() {
    return dataset;
  }

  /** The files of all tables, derived ones too. */
  List<TableFile> files() {
    return files;
  }

  List<RawFile> all() {
    return all;
  }

  /** Those that no new file has replaced. */
  List<RawFile> kept() {
    return kept;
  }

  /** The one that a new file has replaced. */
  Optional<RawFile> replacedBy(RawFile fresh) {
    return Optional.ofNullable(replaced.get(fresh));
  }

  /** Why a file need not even be opened, if it has the name, size and date of an earlier one. */
  Optional<String> reasonToSkip(InputFile file) {
    return Stream.of(ingested.get(file.name()), repeats.get(file.name()))
        .filter(known -> known != null && known.stamp().equals(file.stamp()))
        .map(Known::reason)
        .findFirst();
  }

  /** Spares later appends the reading of a file that repeats another. */
  void rememberRepeat(InputFile file, String reason) {
    repeats.put(file.name(), new Known(file.stamp(), reason));
  }

  void saveRepeats(Path out) throws IOException {
    if (!repeats.isEmpty()) {
      Json.write(conf, new Path(out, KNOWN_FILE), new Repeats(repeats));
    }
  }

  /** The rows that a grown file had before keep their place in the order of ingests. */
  IngestHistory historyOf(Source source) throws IOException {
    for (RawFile earlier : kept) {
      if (InputFile.stemOf(earlier.source()).equals(source.file().stem())
          && continues(source.file(), earlier)) {
        return IngestHistory.of(earlier.file()).then(earlier.file().rows(), ingest);
      }
    }
    return IngestHistory.allFrom(ingest);
  }

  private boolean continues(InputFile input, RawFile earlier) throws IOException {
    long length = Fingerprint.lengthIn(earlier.fingerprint());
    return Lines.fingerprintOfStart(conf, input, length).equals(earlier.fingerprint());
  }

  /**
   * The earlier file with the same text, whatever its compression, or its name unless the rows
   * depend on that.
   */
  Optional<RawFile> twinOf(RawFile fresh) {
    return kept.stream()
        .filter(
            earlier ->
                earlier.table().equals(fresh.table())
                    && earlier.named().equals(fresh.named())
                    && earlier.fingerprint().equals(fresh.fingerprint()))
        .filter(earlier -> fresh.file().rows() > 0 || isNamesake(earlier, fresh))
        .findFirst();
  }

  /**
   * Drops the earlier file that this one continues: a log that was ingested while still growing.
   *
   * @throws BadInputException if it is a shard or a path that was ingested with other lines
   */
  void dropIfGrown(RawFile fresh, InputFile input) throws IOException {
    for (RawFile earlier : List.copyOf(kept)) {
      if (!isNamesake(earlier, fresh)) {
        continue;
      }
      if (continues(input, earlier)) {
        kept.remove(earlier);
        replaced.put(fresh, earlier);
      } else if (reader.isShardName(input.stem())) {
        throw new BadInputException(
            "%s is the same shard as %s, which was ingested with other lines.\nLeave it out, or ingest the whole trace again with --overwrite."
                .formatted(input.name(), earlier.source()));
      } else if (earlier.source().equals(input.name())) {
        throw new BadInputException(
            input.name()
                + " has changed since it was ingested, and not just at its end.\nIf it holds new data, give it a new name. If it was corrected, ingest all files again with --overwrite.");
      }
    }
  }

  private static boolean isNamesake(RawFile earlier, RawFile fresh) {
    return earlier.table().equals(fresh.table())
        && InputFile.stemOf(earlier.source()).equals(InputFile.stemOf(fresh.source()));
  }
}
