package myrmex.etl.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.etl.format.FormatReader;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.table.Dataset;
import myrmex.etl.text.Fingerprint;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The raw files that an append starts from, and what becomes of each when new ones come. */
final class EarlierFiles {
  private final Configuration conf;
  private final FormatReader reader;
  private final List<RawFile> kept;
  private final int ingest;

  /**
   * The raw files in a folder, or none.
   *
   * @throws BadInputException if they are of another format
   */
  EarlierFiles(Configuration conf, TraceFormat format, Optional<Path> folder) throws IOException {
    this.conf = conf;
    this.reader = format.reader();
    this.kept =
        folder.isEmpty() ? new ArrayList<>() : RawFile.allIn(new Dataset(conf, folder.get()));
    this.ingest =
        1 + kept.stream().mapToInt(file -> IngestHistory.of(file.file()).latest()).max().orElse(0);
    if (!kept.isEmpty() && !kept.get(0).format().equals(format.toString())) {
      throw new BadInputException(
          "--out holds a %s trace, and --format is %s. Ingest each format into a folder of its own."
              .formatted(kept.get(0).format(), format));
    }
  }

  /** Those that no new file has replaced. */
  List<RawFile> kept() {
    return kept;
  }

  /** Whether a file need not even be read. */
  boolean haveUnchanged(InputFile file) {
    return kept.stream().anyMatch(earlier -> earlier.isUnchanged(file));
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

  /** The earlier file with the same text, whatever its name or compression. */
  Optional<RawFile> twinOf(RawFile fresh) {
    return kept.stream()
        .filter(
            earlier ->
                earlier.table().equals(fresh.table())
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
