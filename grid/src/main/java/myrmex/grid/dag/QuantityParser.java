package myrmex.grid.dag;

import com.fasterxml.jackson.databind.JsonNode;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import org.jspecify.annotations.Nullable;

/** Reads the run times and sizes of a workflow's file. */
final class QuantityParser {
  private static final double LARGEST = 1e18;

  private final String file;
  private final boolean negativeAsZero;
  private int zeroed;

  QuantityParser(String file, boolean negativeAsZero) {
    this.file = file;
    this.negativeAsZero = negativeAsZero;
  }

  /** A message names the quantity as {@code what} and {@code owner}: the run time of task "a". */
  double of(@Nullable String text, String what, String owner) {
    if (text == null || text.isBlank()) {
      throw fault(what, owner, "missing.");
    }
    double value;
    try {
      value = TypedNumber.parse(text.strip());
    } catch (NumberFormatException e) {
      throw fault(what, owner, BadInputException.quote(text) + ", " + e.getMessage());
    }
    if (value > LARGEST) {
      throw fault(what, owner, BadInputException.quote(text) + "; the limit is 1e18.");
    }
    if (value >= 0) {
      return value;
    }
    if (!negativeAsZero) {
      throw fault(
          what,
          owner,
          "negative: %s. Correct it, or give --negative-as-zero."
              .formatted(BadInputException.quote(text)));
    }
    zeroed++;
    return 0;
  }

  double of(JsonNode number, String what, String owner) {
    return of(number.isContainerNode() ? number.toString() : number.asText(null), what, owner);
  }

  int zeroed() {
    return zeroed;
  }

  private BadInputException fault(String what, String owner, String problem) {
    return new BadInputException(
        "%s: %s %s is %s".formatted(file, what, BadInputException.quote(owner), problem));
  }
}
