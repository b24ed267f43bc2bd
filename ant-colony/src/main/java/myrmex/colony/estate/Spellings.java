package myrmex.colony.estate;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import myrmex.core.BadInputException;

/** Notices names that are so alike that they may be one, which would silently split a rule. */
final class Spellings {
  private final Map<String, String> firstByPlainForm = new HashMap<>();

  /**
   * Records a name.
   *
   * @return the problem, if an earlier one differs only in case, Unicode form or a final point
   */
  Optional<String> add(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    String first =
        firstByPlainForm.putIfAbsent(
            plain.endsWith(".") ? plain.substring(0, plain.length() - 1) : plain, name);
    return first == null || first.equals(name)
        ? Optional.empty()
        : Optional.of(
            "%s is nearly %s; spell them alike if they are one, and otherwise less alike."
                .formatted(BadInputException.quote(name), BadInputException.quote(first)));
  }
}
