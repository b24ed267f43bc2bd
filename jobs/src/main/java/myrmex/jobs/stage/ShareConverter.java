package myrmex.jobs.stage;

import java.math.BigDecimal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a share such as {@code 0.6} or {@code 60%}. */
public final class ShareConverter implements ITypeConverter<Double> {
  @Override
  public Double convert(String typed) {
    if (!typed.matches("-?[0-9]*\\.?[0-9]+%?")) {
      throw new TypeConversionException("'" + typed + "' is not a share such as 0.6 or 60%");
    }
    return new BigDecimal(typed.replace("%", ""))
        .movePointLeft(typed.endsWith("%") ? 2 : 0)
        .doubleValue();
  }
}
