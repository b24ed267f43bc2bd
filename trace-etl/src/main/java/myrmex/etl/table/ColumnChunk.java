package myrmex.etl.table;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** The values of one column in one row group, until they are written. */
final class ColumnChunk {
  private static final int FIRST_CAPACITY = 1 << 10;

  private final Column column;
  private final boolean isText;
  private final ColumnDescriptor descriptor;

  /** A bit for each row that has a value. */
  private final byte[] present;

  private final List<Binary> texts = new ArrayList<>();
  private final Object2IntOpenHashMap<Binary> placeOfText = new Object2IntOpenHashMap<>();
  private @Nullable Binary lastText;

  /** A number's bits, or a text's place in {@link #texts}. Nulls are left out. */
  private long[] values = new long[FIRST_CAPACITY];

  private int count;

  ColumnChunk(Column column, ColumnDescriptor descriptor, int mostRows) {
    this.column = column;
    this.isText = column.kind() == Column.Kind.TEXT;
    this.descriptor = descriptor;
    this.present = new byte[mostRows / Byte.SIZE + 1];
  }

  /** Takes a value that is not null, and returns how many more bytes of text are now held. */
  int add(int rowNumber, Row row, int index) {
    present[rowNumber >> 3] |= (byte) (1 << (rowNumber & 7));
    if (count == values.length) {
      values = Arrays.copyOf(values, 2 * count);
    }
    if (isText) {
      return addText(row.getText(index));
    }
    values[count++] = row.getLong(index);
    return 0;
  }

  @SuppressWarnings("ReferenceEquality") // Parsers hand over one object for a repeated text.
  private int addText(Binary text) {
    int place = text == lastText ? (int) values[count - 1] : placeOfText.getOrDefault(text, -1);
    values[count++] = place < 0 ? texts.size() : place;
    lastText = text;
    if (place >= 0) {
      return 0;
    }
    placeOfText.put(text, texts.size());
    texts.add(text);
    return text.length();
  }

  /** Writes the chunk, and empties it. */
  void moveTo(ParquetFileWriter parquet, int rows, PageEncoder page) throws IOException {
    if (column.required() && count < rows) {
      throw new IllegalStateException(column.name() + " is required, but a row has no value");
    }
    parquet.startColumn(descriptor, rows, CompressionCodecName.ZSTD);
    Statistics<?> range = Statistics.createStats(descriptor.getPrimitiveType());
    range.incrementNumNulls(rows - count);
    int entries = count == 0 ? 0 : isText ? listTexts(page, range) : listNumbers(page, range);
    if (entries > 0) {
      parquet.writeDictionaryPage(page.endDictionary(entries));
    }
    if (!column.required()) {
      page.putLevels(present, rows);
    }
    if (entries > 0) {
      page.putPlaces(values, count, entries);
    } else {
      page.putPlain(column.kind(), values, count);
    }
    parquet.writeDataPage(
        rows,
        page.size(),
        page.end(),
        withoutNaN(range),
        rows,
        Encoding.RLE,
        Encoding.RLE,
        entries > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
    parquet.endColumn();
    clear();
  }

  /**
   * The format forbids NaN as a bound, and readers differ on where NaN sorts. So a chunk that holds
   * one has no statistics, and is never skipped.
   */
  private static Statistics<?> withoutNaN(Statistics<?> range) {
    return range.getNanCount() > 0 ? Statistics.getBuilderForReading(range.type()).build() : range;
  }

  private int listTexts(PageEncoder page, Statistics<?> range) {
    for (Binary text : texts) {
      page.putText(text);
      range.updateStats(text);
    }
    return texts.size();
  }

  /** Returns the size of the dictionary that it has put in the page, or 0 if none is worth it. */
  private int listNumbers(PageEncoder page, Statistics<?> range) {
    NumberDictionary dictionary = page.numbers();
    if (column.kind() == Column.Kind.BOOLEAN || !dictionary.replaceByPlaces(values, count)) {
      widen(range, values, count);
      return 0;
    }
    widen(range, dictionary.entries(), dictionary.size());
    page.putPlain(column.kind(), dictionary.entries(), dictionary.size());
    return dictionary.size();
  }

  private void widen(Statistics<?> range, long[] numbers, int length) {
    for (int i = 0; i < length; i++) {
      switch (column.kind()) {
        case INT -> range.updateStats((int) numbers[i]);
        case DOUBLE -> range.updateStats(Double.longBitsToDouble(numbers[i]));
        case BOOLEAN -> range.updateStats(numbers[i] != 0);
        default -> range.updateStats(numbers[i]);
      }
    }
  }

  private void clear() {
    Arrays.fill(present, (byte) 0);
    texts.clear();
    placeOfText.clear();
    lastText = null;
    count = 0;
  }
}
