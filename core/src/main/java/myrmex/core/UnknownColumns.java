package myrmex.core;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The columns of a user's table that its reader has no use for. */
public final class UnknownColumns {
  /** A name of this length may have two wrong letters, and a shorter one only one. */
  private static final int LONG_NAME = 7;

  private UnknownColumns() {}

  /**
   * Their names, which the user should be shown.
   *
   * @param known in lower case
   * @throws BadInputException if one looks like a misspelling of a known one that the table lacks
   */
  public static List<String> of(TextTable table, List<String> known) {
    List<String> unknown =
        table.columns().stream().filter(name -> !name.isEmpty() && !known.contains(name)).toList();
    for (String name : unknown) {
      for (String meant : known) {
        if (!table.columns().contains(meant) && resembles(name, meant)) {
          throw table.headerFault(
              "the column %s would be ignored. Name it %s if that is meant, and otherwise something less like it."
                  .formatted(BadInputException.quote(name), meant));
        }
      }
    }
    return unknown;
  }

  /** The first letter must agree, or {@code gpu} would pass for {@code cpu}. */
  private static boolean resembles(String name, String meant) {
    LevenshteinDistance edits = new LevenshteinDistance(meant.length() < LONG_NAME ? 1 : 2);
    return name.charAt(0) == meant.charAt(0)
        && (edits.apply(name, meant) >= 0 || Arrays.equals(letters(name), letters(meant)));
  }

  private static int[] letters(String name) {
    return name.chars().sorted().toArray();
  }
}
