package myrmex.etl;

import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * An input file that will be read.
 *
 * @param number its place among the files of its table, in shard order, from 0
 */
record Source(InputFile file, FormatReader.Layout layout, int number) implements WholeFile {
  @Override
  public Path path() {
    return file.path();
  }

  @Override
  public List<String> words() {
    return List.of(
        file.name(),
        Long.toString(file.bytes()),
        layout.table(),
        Integer.toString(layout.fields()),
        Integer.toString(number));
  }

  static Source of(Path path, List<String> words) {
    return new Source(
        new InputFile(path, words.get(0), Long.parseLong(words.get(1))),
        new FormatReader.Layout(words.get(2), Integer.parseInt(words.get(3))),
        Integer.parseInt(words.get(4)));
  }

  /** Where its rows go, below the folder of the tables. */
  Path rowsFile(Path root) {
    return new Path(new Path(root, layout.table()), TableFolder.fileName(number));
  }

  /** Where its bad lines go, if it has any. */
  Path rejectedFile(Path root) {
    return new Path(
        new Path(root, RejectedLines.FOLDER),
        layout.table() + "-" + TableFolder.partName(number) + ".csv");
  }
}
