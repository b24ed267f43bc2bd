package myrmex.etl.ingest;

import java.util.List;
import java.util.stream.Stream;
import myrmex.etl.format.FormatReader;
import myrmex.etl.mapreduce.TaskSetting;
import myrmex.etl.mapreduce.WholeFile;
import myrmex.etl.schema.IngestHistory;
import myrmex.etl.table.Dataset;
import myrmex.etl.text.InputFile;
import org.apache.hadoop.fs.Path;

/**
 * An input file that will be read.
 *
 * @param number its place among the files of its table, in shard order, from 0
 * @param history which ingests bring its rows
 */
record Source(InputFile file, FormatReader.Layout layout, int number, IngestHistory history)
    implements WholeFile {
  @Override
  public Path path() {
    return file.path();
  }

  @Override
  public List<String> words() {
    return Stream.of(
            file.name(), file.bytes(), file.modified(), number, history, TaskSetting.encode(layout))
        .map(Object::toString)
        .toList();
  }

  static Source of(Path path, List<String> words) {
    return new Source(
        new InputFile(
            path, words.get(0), Long.parseLong(words.get(1)), Long.parseLong(words.get(2))),
        TaskSetting.decode(words.get(5), FormatReader.Layout.class),
        Integer.parseInt(words.get(3)),
        IngestHistory.parse(words.get(4)));
  }

  /** A file of a first ingest. */
  Source(InputFile file, FormatReader.Layout layout, int number) {
    this(file, layout, number, IngestHistory.allFrom(1));
  }

  Source with(IngestHistory newHistory) {
    return new Source(file, layout, number, newHistory);
  }

  /** Where its rows go, below the folder of the tables. */
  Path rowsFile(Path root) {
    return new Path(new Path(root, layout.table()), Dataset.fileName(number));
  }

  /** Where its bad lines go, if it has any. */
  Path rejectedFile(Path root) {
    return RejectedLines.fileOf(root, layout.table(), Dataset.partName(number));
  }
}
