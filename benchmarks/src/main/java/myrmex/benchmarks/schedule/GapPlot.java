package myrmex.benchmarks.schedule;

import java.awt.BasicStroke;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Series;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** The mean gap against time: a curve for each method that searches, and a point for the others. */
final class GapPlot {
  private static final int POINTS = 200;
  private static final double EARLIEST_SECONDS = 1e-4;

  /** Okabe and Ito's palette, which colour-blind readers can tell apart. */
  private static final List<Color> COLOURS =
      Stream.of(0xD55E00, 0x0072B2, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000)
          .map(Color::new)
          .toList();

  private static final List<Marker> MARKERS =
      List.of(
          SeriesMarkers.CIRCLE,
          SeriesMarkers.SQUARE,
          SeriesMarkers.DIAMOND,
          SeriesMarkers.TRIANGLE_UP,
          SeriesMarkers.TRIANGLE_DOWN);

  private GapPlot() {}

  static void write(Path file, String title, List<Series> methods, double recordGap)
      throws IOException {
    XYChart chart = emptyChart(title);
    double end =
        methods.stream().flatMap(Series::trials).mapToDouble(Trial::seconds).max().orElseThrow();
    for (int i = 0; i < methods.size(); i++) {
      Series series = methods.get(i);
      Color colour = COLOURS.get(i % COLOURS.size());
      if (series.method().searches()) {
        addCurve(chart, series, colour);
      } else {
        addPoint(chart, series, colour, MARKERS.get(i % MARKERS.size()));
      }
    }
    double start =
        chart.getSeriesMap().values().stream()
            .mapToDouble(XYSeries::getXMin)
            .min()
            .orElse(EARLIEST_SECONDS);
    XYSeries records =
        chart.addSeries(
            "published records",
            new double[] {start, end},
            new double[] {100 * recordGap, 100 * recordGap});
    records
        .setMarker(SeriesMarkers.NONE)
        .setLineColor(Color.GRAY)
        .setLineStyle(SeriesLines.DASH_DASH);
    // A log axis is labelled at powers of ten only, so one has to lie below the lowest curve.
    double lowest =
        chart.getSeriesMap().values().stream().mapToDouble(XYSeries::getYMin).min().orElseThrow();
    chart.getStyler().setYAxisMin(Math.pow(10, Math.floor(Math.log10(lowest))));
    BitmapEncoder.saveBitmap(chart, file.toString(), BitmapEncoder.BitmapFormat.PNG);
  }

  private static XYChart emptyChart(String title) {
    XYChart chart =
        new XYChartBuilder()
            .width(960)
            .height(560)
            .title(title)
            .xAxisTitle("Time (s)")
            .yAxisTitle("Mean gap to the LP bound (%)")
            .build();
    XYStyler style = chart.getStyler();
    style.setXAxisLogarithmic(true).setYAxisLogarithmic(true);
    style.setLocale(Locale.ROOT);
    style.setDecimalPattern("0.####");
    style.setChartBackgroundColor(Color.WHITE).setMarkerSize(11);
    style.setPlotGridLinesColor(new Color(0xE4E4E4));
    return chart;
  }

  /**
   * The curve starts once every run has a schedule, so that each point is a mean of the same runs.
   */
  private static void addCurve(XYChart chart, Series series, Color colour) {
    if (series.trials().anyMatch(trial -> trial.history().isEmpty())) {
      return;
    }
    double start =
        Math.max(
            EARLIEST_SECONDS,
            series
                .trials()
                .mapToDouble(trial -> trial.history().get(0).seconds())
                .max()
                .orElseThrow());
    double end = Math.max(start, series.trials().mapToDouble(Trial::seconds).max().orElseThrow());
    double[] seconds =
        IntStream.rangeClosed(0, POINTS)
            .mapToDouble(i -> start * Math.pow(end / start, (double) i / POINTS))
            .toArray();
    seconds[POINTS] = end;
    double[] percent = Arrays.stream(seconds).map(time -> 100 * series.meanGapAt(time)).toArray();
    XYSeries curve = chart.addSeries(name(series), seconds, percent);
    curve.setMarker(SeriesMarkers.NONE).setLineColor(colour).setLineStyle(new BasicStroke(2.5f));
  }

  private static void addPoint(XYChart chart, Series series, Color colour, Marker marker) {
    XYSeries point =
        chart.addSeries(
            name(series),
            new double[] {series.meanSeconds()},
            new double[] {100 * Table.mean(series.meanGaps())});
    point
        .setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter)
        .setMarker(marker)
        .setMarkerColor(colour);
  }

  private static String name(Series series) {
    return series.method().label().replace("`", "");
  }
}
