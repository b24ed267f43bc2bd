package myrmex.etl.derive;

import java.io.IOException;
import java.util.List;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.Row;

/** Writes one series from what a {@link SpanMapper} made: first its labels, then its spans. */
public final class SpanReducer extends SeriesReducer {
  private final Row familyLabels = new Row(SpanMapper.WIDTH);
  private List<String> family = List.of();

  @Override
  protected void reduce(SortKey key, Iterable<Row> records, Context out)
      throws IOException, InterruptedException {
    List<String> parts = key.groupTexts();
    SeriesKind kind = SeriesKind.named(parts.get(0));
    boolean isMember = !parts.get(2).isEmpty();
    if (!parts.subList(0, 2).equals(family)) {
      family = parts.subList(0, 2);
      familyLabels.clear();
    }
    series().begin(kind, isMember ? parts.get(1) + "-" + parts.get(2) : parts.get(1));
    if (isMember) {
      familyLabels.setText(SpanMapper.GROUP, parts.get(1));
      series().label(familyLabels, SpanMapper.FIRST_LABEL);
    }

    boolean known = false;
    Spans.Unpacker spans = new Spans.Unpacker(series());
    for (Row record : records) {
      if (!record.isNull(SpanMapper.SPANS)) {
        spans.add(record.getText(SpanMapper.SPANS));
      } else if (!record.isNull(SpanMapper.LEFT_OUT)) {
        count(Count.ALLOC_SET_USAGE_ROWS, record.getLong(SpanMapper.LEFT_OUT));
      } else {
        known = true;
        series().label(record, SpanMapper.FIRST_LABEL);
        if (!isMember && familyLabels.isNull(SpanMapper.USER)) {
          familyLabels.copy(SpanMapper.USER, record, SpanMapper.USER);
        }
      }
    }
    endSeries();
    if (kind == SeriesKind.TASK) {
      count(Count.USAGE_ROWS_WITHOUT_TASK, known ? 0 : spans.rows());
      count(Count.REPEATED_RECORDS, spans.repeats());
    }
  }
}
