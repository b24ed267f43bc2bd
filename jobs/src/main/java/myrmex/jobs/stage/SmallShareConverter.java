package myrmex.jobs.stage;

import java.math.BigDecimal;
import myrmex.core.TypedNumber;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A share that is usually small. Someone who types 0.5 more likely means 0.5% than a half. */
public abstract class SmallShareConverter implements ITypeConverter<Double> {
  private final double largestBare;

  /** Above this, a share must be written with %. */
  protected SmallShareConverter(double largestBare) {
    this.largestBare = largestBare;
  }

  @Override
  public Double convert(String typed) {
    boolean percent = typed.endsWith("%");
    double number;
    try {
      number = TypedNumber.parse(typed.substring(0, typed.length() - (percent ? 1 : 0)).strip());
    } catch (NumberFormatException e) {
      throw new TypeConversionException("'" + typed + "', " + e.getMessage());
    }
    if (!percent && number > largestBare) {
      throw new TypeConversionException(
          "'" + typed + "' may be a share or a percentage; write it with %");
    }
    return percent ? BigDecimal.valueOf(number).movePointLeft(2).doubleValue() : number;
  }
}
