package myrmex.etl.format.slurm.sacct;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import myrmex.etl.text.Lines;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Joins the lines of a record whose free texts hold line breaks. The record takes the place of its
 * first line, and the others are left blank, so that all lines keep their numbers.
 */
final class SacctLines implements Lines.Splitter {
  /** A script that is given to {@code sbatch --wrap} has many lines. */
  private static final int MOST_LINES = 2000;

  /** Bounds the work on a file in which no line is whole. */
  private static final int MOST_TRIES = 50;

  private record Line(String text, int fields, int consumed, boolean overlong) {}

  private final Lines.Splitter lines;
  private final List<Line> ahead = new ArrayList<>();
  private final Text buffer = new Text();
  private SacctColumns columns;
  private boolean hasFreeText;
  private int blanks;
  private int mostKept;

  SacctLines(Lines.Splitter lines, SacctColumns columns) {
    this.lines = lines;
    this.columns = columns;
    this.hasFreeText = columns.hasFreeText();
  }

  @Override
  public int read(Text out, int mostKept) throws IOException {
    this.mostKept = mostKept;
    if (blanks > 0) {
      blanks--;
      out.clear();
      return 1;
    }
    Line first = peek(0);
    if (first == null) {
      return 0;
    }
    Optional<SacctColumns> header = SacctColumns.ofHeader(first.text()).filter(SacctColumns::hasId);
    if (header.isPresent()) {
      columns = header.get();
      hasFreeText = columns.hasFreeText();
    }
    boolean alone =
        header.isPresent() || !hasFreeText || first.overlong() || first.text().isBlank();
    int count = alone ? 1 : linesOfRecord(first);
    out.set(joined(count).getBytes(UTF_8));
    ahead.subList(0, count).clear();
    blanks = count - 1;
    return first.overlong() ? first.consumed() : out.getLength() + 1;
  }

  private int linesOfRecord(Line first) throws IOException {
    int width = columns.fields().size();
    Line second = peek(1);
    if (second == null
        || (first.fields() == width && second.fields() == width)
        || (columns.startWithId() && !columns.begin(first.text()))) {
      return 1;
    }
    // The most lines that fit count, since a name that ends with a bar may also fit without its
    // end.
    int best = 0;
    int fields = 1;
    long length = 0;
    int tries = 0;
    for (int count = 0; count < MOST_LINES && tries < MOST_TRIES; count++) {
      Line line = peek(count);
      if (line == null || (length += line.consumed()) >= mostKept) {
        break;
      }
      // Where a free text is first, the end of a record looks like a whole one.
      boolean inFirstColumn = fields == 1 && columns.fields().get(0).isFree();
      if (count > 0 && ((!inFirstColumn && isOwn(line)) || (best > 0 && isCut(line)))) {
        break;
      }
      fields += line.fields() - 1;
      if (best > 0 && columns.fields().get(width - 1).isFree()) {
        best = count + 1;
      } else if (fields >= width && line.fields() > 1) {
        tries++;
        best = columns.fit(joined(count + 1)) ? count + 1 : best;
      }
    }
    return Math.max(1, best);
  }

  /** Whether a line is a header or a record. */
  private boolean isOwn(Line line) {
    return SacctColumns.ofHeader(line.text())
            .filter(header -> header.missing().isEmpty())
            .isPresent()
        || (line.fields() >= columns.fields().size() && columns.fit(line.text()));
  }

  /** Whether a line is a damaged record or the start of one, rather than the rest of a name. */
  private boolean isCut(Line line) {
    return columns.begin(line.text()) || line.fields() >= columns.fields().size();
  }

  private String joined(int count) {
    return count == 1
        ? ahead.get(0).text()
        : ahead.stream().limit(count).map(Line::text).collect(Collectors.joining("\n"));
  }

  private @Nullable Line peek(int index) throws IOException {
    while (ahead.size() <= index) {
      int consumed = lines.read(buffer, mostKept);
      if (consumed == 0) {
        return null;
      }
      String text = new String(buffer.getBytes(), 0, buffer.getLength(), UTF_8);
      boolean overlong = buffer.getLength() >= mostKept;
      text = overlong ? text : SacctColumns.unwrapped(text);
      ahead.add(new Line(text, StringUtils.countMatches(text, '|') + 1, consumed, overlong));
    }
    return ahead.get(index);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
