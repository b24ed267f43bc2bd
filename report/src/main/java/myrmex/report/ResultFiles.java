package myrmex.report;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.InputStream;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;

/** The files that a stage wrote beside its summary, from which a chapter draws. */
public interface ResultFiles {
  /** A row of a CSV file that Myrmex wrote. */
  record Row(NamedCsvRecord cells) {
    public boolean has(String column) {
      return cells.getHeader().contains(column);
    }

    /** Without the mark that keeps it text in a spreadsheet. */
    public String text(String column) {
      return CsvOutput.unmarked(cells.getField(column));
    }

    /** NaN for an empty cell. */
    public double number(String column) {
      return text(column).isEmpty() ? Double.NaN : Double.parseDouble(text(column));
    }
  }

  /** The command that wrote them. */
  String command();

  /** How messages name a file. */
  String nameOf(String file);

  boolean has(String file) throws IOException;

  /** Throws a {@link BadInputException} if there is no such file. */
  InputStream open(String file) throws IOException;

  /** Streams the rows of a CSV file. */
  default void read(String file, Consumer<Row> sink) throws IOException {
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
