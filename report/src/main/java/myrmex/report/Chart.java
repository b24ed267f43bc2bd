package myrmex.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A picture as data, which {@code report.js} draws.
 *
 * @param small whether it is one of several alike, which stand side by side
 */
public record Chart(
    String title, String caption, Axis x, Axis y, List<Series> series, boolean small) {
  /** The types are those of the chart library, and a time is in milliseconds of UTC. */
  public record Axis(String label, String type, boolean fromZero) {
    public static Axis of(String label) {
      return new Axis(label, "value", false);
    }

    public static Axis fromZero(String label) {
      return new Axis(label, "value", true);
    }

    public static Axis logarithmic(String label) {
      return new Axis(label, "log", false);
    }

    public static Axis names(String label) {
      return new Axis(label, "category", false);
    }
  }

  public enum Style {
    LINE,
    FAINT,
    DASHED,
    STEPS,
    BARS,
    HEAT,
    /** What the other lines are measured against. */
    REFERENCE,
    /** A line whose points may also have the margin of their confidence interval, or its ends. */
    MEANS,
    /** Level bars with such margins. */
    MEAN_BARS,
    /** A point is a row's name, a start and an end. */
    SPANS,
    /** A point is a name, a start, an end, a top, a bottom, and optionally a shade up to 1. */
    BOXES,
    /** The rows that boxes lie in. A point is a name, a top and a bottom. */
    ROWS,
    /** A line across those rows. Its one point is an empty name and a time. */
    MARK
  }

  /**
   * A point is x and y, and for {@link Style#HEAT} a temperature too. A y of null breaks a line.
   */
  public record Series(String name, Style style, List<List<@Nullable Object>> points) {
    public Series(String name, Style style) {
      this(name, style, new ArrayList<>());
    }

    /** Numbers are rounded, which keeps the page small. */
    public void add(Object x, double... values) {
      List<@Nullable Object> point = new ArrayList<>();
      point.add(x);
      for (double value : values) {
        point.add(
            Double.isFinite(value)
                ? Double.valueOf(new BigDecimal(value, new MathContext(6)).doubleValue())
                : null);
      }
      points.add(point);
    }
  }

  public Chart(String title, String caption, Axis x, Axis y, Series... series) {
    this(title, caption, x, y, List.of(series), false);
  }
}
