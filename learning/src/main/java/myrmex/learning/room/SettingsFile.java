package myrmex.learning.room;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.TextTable;

/** Reads CSV with the columns {@code setting} and {@code value}, and one row for each setting. */
public final class SettingsFile {
  /**
   * A setting that the file must have.
   *
   * @param range how a message states it
   */
  public record Setting(String name, double least, double most, String range) {}

  private SettingsFile() {}

  /** The values, in the order of {@code settings}. */
  public static double[] read(InputStream in, String file, List<Setting> settings)
      throws IOException {
    List<String> names = settings.stream().map(Setting::name).toList();
    double[] values = new double[names.size()];
    boolean[] given = new boolean[names.size()];
    try (TextTable table = TextTable.open(in, file, List.of("setting", "value"))) {
      for (TextTable.Row row; (row = table.next()) != null; ) {
        String name = row.text("setting").orElse("").toLowerCase(Locale.ROOT);
        int index = names.indexOf(name);
        if (index < 0) {
          throw row.fault(
              "there is no setting %s; there are %s."
                  .formatted(BadInputException.quote(name), String.join(", ", names)));
        }
        Setting setting = settings.get(index);
        values[index] = row.number("value");
        if (values[index] < setting.least() || values[index] > setting.most()) {
          throw row.outOfRange("value", setting.range());
        }
        if (given[index]) {
          throw row.fault(name + " is given twice; keep one row.");
        }
        given[index] = true;
      }
    }
    List<String> missing =
        IntStream.range(0, given.length).filter(i -> !given[i]).mapToObj(names::get).toList();
    if (!missing.isEmpty()) {
      throw new BadInputException(
          "%s has no row for %s.".formatted(file, String.join(", ", missing)));
    }
    return values;
  }
}
