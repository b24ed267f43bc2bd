package myrmex.report.usage;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import myrmex.report.Figures;
import myrmex.report.ResultFiles.Row;
import myrmex.report.Section;
import myrmex.report.Words;

/** The first rows of a CSV file, as a table on the page. */
final class Listing {
  private static final int MOST_ROWS = 15;

  private final String caption;
  private final String file;
  private final List<String> header = new ArrayList<>();
  private final List<Function<Row, String>> cells = new ArrayList<>();

  Listing(String caption, String file) {
    this.caption = caption;
    this.file = file;
  }

  Listing column(String title, Function<Row, String> cell) {
    header.add(title);
    cells.add(cell);
    return this;
  }

  Listing name(String title, String column) {
    return column(title, row -> Figures.name(row.text(column)));
  }

  Listing amount(String title, String column) {
    return column(title, row -> Figures.amount(row.number(column)));
  }

  Listing percent(String title, String column) {
    return column(title, row -> Figures.percent(row.number(column)));
  }

  Listing duration(String title, String column) {
    return column(title, row -> Words.duration(row.number(column)));
  }

  Section addTo(Section section, List<Row> rows) {
    return section.list(
        rows.size() <= MOST_ROWS
            ? "%s (%s)".formatted(caption, file)
            : "%s (%d of %s in %s)"
                .formatted(caption, MOST_ROWS, Figures.amount(rows.size()), file),
        header,
        rows.stream()
            .limit(MOST_ROWS)
            .map(row -> cells.stream().map(cell -> cell.apply(row)).toList())
            .toList());
  }
}
