package myrmex.etl.format.series;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.format.telemetry.LabelSet;

/**
 * What each column of a series CSV is.
 *
 * @param roles for each: series, time, a label, a metric's name, or a constant of {@link
 *     SeriesLayout}
 * @param fromFileName the series of all rows if no column names one, or else the metric that the
 *     file's name gives; empty if that name says nothing
 * @param hosts where the values go, for each field whose role is {@link SeriesLayout#HOST}
 * @param metricField the one that names each row's metric, or -1
 * @param unitField the one that holds each row's unit, or -1
 * @param metricCount how many fields have a metric's name for their role
 */
record Columns(
    List<String> roles,
    String fromFileName,
    Map<Integer, LabelSet.Target> hosts,
    int metricField,
    int unitField,
    long metricCount)
    implements Serializable {
  static Columns of(List<String> roles, String fromFileName, Map<Integer, LabelSet.Target> hosts) {
    return new Columns(
        List.copyOf(roles),
        fromFileName,
        hosts,
        roles.indexOf(SampleTable.METRIC),
        roles.indexOf(SeriesLayout.UNIT),
        roles.stream().filter(SeriesLayout::isMetric).count());
  }

  boolean holdsValues(int field) {
    return SeriesLayout.isMetric(roles.get(field)) || roles.get(field).equals(SeriesLayout.HOST);
  }

  /** The metric of a field that holds values, as {@code series} will call it. */
  String metricOf(int field, List<String> cells) {
    LabelSet.Target host = hosts.get(field);
    if (host != null) {
      return host.metric();
    }
    if (metricField < 0 || metricField >= cells.size()) {
      return roles.get(field);
    }
    String name = SeriesLayout.spelt(cells.get(metricField));
    return metricCount == 1 ? name : name + "_" + roles.get(field);
  }

  /** The value in a field, with the unit that it or its row has. */
  Quantity quantityOf(int field, List<String> cells) {
    Quantity own = Quantity.of(cells.get(field));
    return unitField < 0
            || unitField >= cells.size()
            || SeriesParser.isMissing(cells.get(unitField))
        ? own
        : own.orIn(cells.get(unitField).replaceAll("\\p{Cc}", " "));
  }
}
