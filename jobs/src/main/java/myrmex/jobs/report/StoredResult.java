package myrmex.jobs.report;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.core.FormatVersion;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Manifest;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.stage.Summary;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The output folder of one stage.
 *
 * @param name its path below the report's folder
 */
record StoredResult(
    String name, Path folder, JsonNode summary, boolean finished, Configuration conf) {
  private static final int DEEPEST = 3;

  private static StoredResult stored(String name, Path folder, Configuration conf)
      throws IOException {
    return new StoredResult(
        name,
        folder,
        Summary.stored(folder, conf),
        folder.getFileSystem(conf).exists(new Path(folder, "_SUCCESS")),
        conf);
  }

  /**
   * The results in a folder and below it. What lies inside a stage's own folder is that stage's.
   * One that has not finished may have no command.
   */
  static List<StoredResult> under(Path folder, Predicate<String> isStage, Configuration conf)
      throws IOException {
    List<StoredResult> found = new ArrayList<>();
    Deque<StoredResult> toVisit = new ArrayDeque<>(List.of(stored("", folder, conf)));
    while (!toVisit.isEmpty()) {
      StoredResult next = toVisit.pop();
      if (isStage.test(next.command())) {
        FormatVersion.SUMMARY.requireReadable(
            next.nameOf(Summary.FILE), next.at("/format_version").asInt());
        found.add(next);
      } else if (!next.name.isEmpty()
          && next.command().isEmpty()
          && Manifest.in(folder.getFileSystem(conf), next.folder)
              .filter(manifest -> !manifest.isCleaned())
              .isPresent()
          && !next.finished) {
        found.add(next);
      } else if (next.folder.depth() < folder.depth() + DEEPEST) {
        for (FileStatus entry :
            folder
                .getFileSystem(conf)
                .listStatus(next.folder, path -> !Paths.isHidden(path.getName()))) {
          if (entry.isDirectory()) {
            toVisit.add(
                stored(
                    (next.name.isEmpty() ? "" : next.name + "/") + entry.getPath().getName(),
                    entry.getPath(),
                    conf));
          }
        }
      }
    }
    return found;
  }

  String command() {
    return at("/command").asText();
  }

  JsonNode at(String pointer) {
    return summary.at(pointer);
  }

  boolean has(String file) throws IOException {
    return folder.getFileSystem(conf).exists(new Path(folder, file));
  }

  Dataset tables() {
    return new Dataset(conf, folder);
  }

  String nameOf(String file) {
    return Paths.display(new Path(folder, file));
  }

  InputStream open(String file) throws IOException {
    if (!has(file)) {
      throw new BadInputException(nameOf(file) + " is missing; run " + command() + " again.");
    }
    return folder.getFileSystem(conf).open(new Path(folder, file));
  }

  /** A row of a CSV file that Myrmex wrote. */
  record Row(NamedCsvRecord cells) {
    /** Without the mark that keeps it text in a spreadsheet. */
    String text(String column) {
      return CsvOutput.unmarked(cells.getField(column));
    }

    /** NaN for an empty cell. */
    double number(String column) {
      return text(column).isEmpty() ? Double.NaN : Double.parseDouble(text(column));
    }
  }

  void read(String file, Consumer<Row> sink) throws IOException {
    try (InputStream in = open(file)) {
      CsvReader.builder()
          .detectBomHeader(true)
          .ofNamedCsvRecord(in)
          .forEach(cells -> sink.accept(new Row(cells)));
    } catch (CsvParseException
        | NoSuchElementException
        | NumberFormatException
        | IndexOutOfBoundsException e) {
      throw new BadInputException(
          "%s is not as %s wrote it; run that again.".formatted(nameOf(file), command()), e);
    }
  }
}
