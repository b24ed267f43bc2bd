package myrmex.etl.format.series;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.core.UserText;
import myrmex.etl.format.series.resample.MetricUnits;

/**
 * Reads the values of one CSV file, and brings each metric to one unit. That is the unit without a
 * prefix, so that it is the same in a file whose values happen to be smaller.
 */
final class CellValues {
  private final CellNumbers numbers;
  private final Map<String, String> units;

  /** Starts on a file, whose first rows show these units of metrics. */
  CellValues(CellNumbers numbers, Map<String, String> units) {
    this.numbers = numbers;
    this.units = new HashMap<>(units);
  }

  /** The unit that these values of a metric show, if any. Among plain numbers a unit is a stray. */
  static Optional<String> unitOf(Collection<Quantity> values) {
    List<String> bases =
        values.stream()
            .filter(value -> value.isNumber() && !value.hasBarePrefix())
            .map(value -> value.scale().base())
            .toList();
    boolean plain = 2 * bases.stream().filter(String::isEmpty).count() >= bases.size();
    return bases.stream().filter(base -> base.isEmpty() == plain).findFirst();
  }

  /** For each metric that has had a value. */
  Map<String, String> units() {
    return units;
  }

  /**
   * A value in its metric's unit.
   *
   * @throws NumberFormatException if the cell is no number
   * @throws BadInputException if its unit or its number is open, or does not go with the others
   */
  double parse(String metric, Quantity cell) {
    String unit = units.get(metric);
    if (cell.unit().isEmpty()) {
      double value = numbers.parse(cell.number());
      if (value != 0 && unit == null) {
        units.put(metric, "");
      } else if (value != 0 && unit != null && !unit.isEmpty()) {
        throw mismatch(metric, unit, cell);
      }
      return value;
    }
    Quantity.Scale scale = cell.scale();
    if ("".equals(unit) && !scale.base().isEmpty() && !cell.isLarge()) {
      throw new NumberFormatException("which has a unit, while the other values have none.");
    }
    requireClear(cell, unit != null);
    if (unit != null && !unit.equals(scale.base())) {
      throw mismatch(metric, unit, cell);
    }
    double value = scale.apply(numbers.parse(cell.number()));
    if (Double.isInfinite(value)) {
      throw new NumberFormatException("which is too large for a number.");
    }
    units.put(metric, scale.base());
    return value;
  }

  private static void requireClear(Quantity cell, boolean hasOthers) {
    if (UserText.isGarbled(cell.unit())) {
      throw new BadInputException(
          "the unit of %s is not UTF-8 text; save the file as CSV UTF-8.".formatted(cell));
    }
    boolean isK = cell.unit().equals(Quantity.K);
    if (cell.hasBarePrefix() && !(isK && hasOthers)) {
      throw new BadInputException(
          "the %s of %s may mean %s. Export the values unformatted."
              .formatted(
                  cell.unit(), cell, isK ? "thousands or kelvins" : "a power of 1000 or of 1024"));
    }
  }

  private static BadInputException mismatch(String metric, String unit, Quantity cell) {
    return new BadInputException(
        "%s is %s, which does not go with its value %s. Export each metric in one unit, or unformatted."
            .formatted(metric, MetricUnits.describe(unit), cell));
  }
}
