package myrmex.grid.study;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import myrmex.core.BadInputException;
import myrmex.core.TextTable;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The values of a study's settings, by name. */
public record Scenario(Map<String, List<Double>> values) implements Serializable {
  /** Reads CSV with the columns {@code setting} and {@code value}, and a row for every setting. */
  public static Scenario read(InputStream in, String file, List<Setting> known) throws IOException {
    Scenario scenario = new Scenario(Map.of()).changedBy(in, file, known);
    for (Setting setting : known) {
      if (!scenario.values.containsKey(setting.name())) {
        throw new BadInputException("%s has no row for %s.".formatted(file, setting.name()));
      }
    }
    return scenario;
  }

  /** This scenario, with the rows of such a file in place of its own. */
  public Scenario changedBy(InputStream in, String file, List<Setting> known) throws IOException {
    Map<String, List<Double>> changed = new LinkedHashMap<>(values);
    Set<Setting> seen = new HashSet<>();
    try (TextTable table = TextTable.open(in, file, List.of("setting", "value"))) {
      for (TextTable.Row row; (row = table.next()) != null; ) {
        Setting setting = settingOf(row, known);
        if (!seen.add(setting)) {
          throw row.fault(setting.name() + " is given twice; keep one row.");
        }
        if (row.text("meaning").filter(text -> text.matches("[0-9.,; ]+")).isPresent()) {
          throw row.fault(
              "a comma splits the value of %s. Write a decimal point, and spaces between values."
                  .formatted(setting.name()));
        }
        changed.put(setting.name(), setting.valuesIn(row));
      }
    }
    return new Scenario(changed);
  }

  private static Setting settingOf(TextTable.Row row, List<Setting> known) {
    String typed =
        row.text("setting")
            .orElseThrow(() -> row.fault("the row names no setting."))
            .toLowerCase(Locale.ROOT);
    Setting nearest =
        Collections.min(
            known,
            Comparator.comparing(
                setting -> LevenshteinDistance.getDefaultInstance().apply(typed, setting.name())));
    if (!nearest.name().equals(typed)) {
      throw row.fault(
          "there is no setting %s; the nearest is %s."
              .formatted(BadInputException.quote(typed), nearest.name()));
    }
    return nearest;
  }

  /** This scenario with other values of one setting, which are not checked. */
  public Scenario with(Setting setting, double... numbers) {
    Map<String, List<Double>> changed = new LinkedHashMap<>(values);
    changed.put(setting.name(), Arrays.stream(numbers).boxed().toList());
    return new Scenario(changed);
  }

  public List<Double> list(Setting setting) {
    return Objects.requireNonNull(values.get(setting.name()), setting.name());
  }

  public double number(Setting setting) {
    return list(setting).get(0);
  }

  public int count(Setting setting) {
    return (int) number(setting);
  }
}
