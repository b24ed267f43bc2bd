package myrmex.etl.format.series;

import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.etl.format.ReadOptions.Comma;

/**
 * Reads the numbers of one CSV file, which agree on what a comma means. A number that could be read
 * in two ways fails the file: those are the large values, and rejecting them would drop the peaks.
 */
final class CellNumbers {
  private static final Pattern NUMERAL = Pattern.compile("[-+.,0-9eE]*[0-9]");
  private static final Pattern SPACED =
      Pattern.compile("[-+]?[0-9]{1,3}([ '\u2019\u202f][0-9]{3})+([.,][0-9]+)?");
  private static final Pattern GROUPED_BY_COMMAS =
      Pattern.compile("[-+]?[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3}(\\.[0-9]+)?");
  private static final Pattern GROUPED_BY_POINTS =
      Pattern.compile("[-+]?[1-9][0-9]{0,2}(\\.[0-9]{3})+(,[0-9]+)?");
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("[-+]?[0-9]*,[0-9]+([eE][-+]?[0-9]+)?");

  private final boolean given;
  private Comma comma;

  /** The first number such as 1.204 that was read before any showed what a comma means. */
  private String pointed = "";

  /** Whether a number such as 1.204 is in doubt, until one such as 0.5 comes. */
  private boolean doubtsPoints;

  /**
   * Starts on a file.
   *
   * @param chosen what the user says that a comma means
   * @param witness that of its first rows' numbers with the most {@link #evidenceIn}, or none
   * @param semicolons whether they separate its cells, as where points mark thousands
   */
  CellNumbers(Comma chosen, String witness, boolean semicolons) {
    given = chosen != Comma.AUTO;
    comma = given ? chosen : shownBy(witness);
    doubtsPoints = semicolons && comma == Comma.AUTO && evidenceIn(witness) == 0;
  }

  /** 2 if the number shows what a comma means, 1 if it surely has a decimal point, and else 0. */
  static int evidenceIn(String cell) {
    if (shownBy(cell) != Comma.AUTO) {
      return 2;
    }
    return cell.indexOf('.') >= 0 && !TypedNumber.mayGroupThousands(cell, '.') ? 1 : 0;
  }

  /** What this number proves a comma to mean, or else {@link Comma#AUTO}. */
  private static Comma shownBy(String cell) {
    if (TypedNumber.mayGroupThousands(cell, ',') || TypedNumber.mayGroupThousands(cell, '.')) {
      return Comma.AUTO;
    }
    if (GROUPED_BY_COMMAS.matcher(cell).matches()) {
      return Comma.THOUSANDS;
    }
    return DECIMAL_COMMA.matcher(cell).matches() || GROUPED_BY_POINTS.matcher(cell).matches()
        ? Comma.DECIMAL
        : Comma.AUTO;
  }

  static boolean looksLikeOne(String cell) {
    return NUMERAL.matcher(cell).matches() || SPACED.matcher(cell).matches();
  }

  /**
   * The number in a cell.
   *
   * @throws NumberFormatException as {@link TypedNumber#parse} does
   * @throws BadInputException if the number depends on what a comma means, and that is not clear
   */
  double parse(String cell) {
    if (isPlain(cell)) {
      doubtsPoints = doubtsPoints && cell.indexOf('.') < 0;
      return TypedNumber.parse(cell);
    }
    if (SPACED.matcher(cell).matches()) {
      return TypedNumber.parse(cell.replace(',', '.').replaceAll("[^-.0-9]", ""));
    }
    learnFrom(cell);
    if (comma == Comma.THOUSANDS && GROUPED_BY_COMMAS.matcher(cell).matches()) {
      return TypedNumber.parse(cell.replace(",", ""));
    }
    if (comma == Comma.DECIMAL) {
      boolean grouped = GROUPED_BY_POINTS.matcher(cell).matches();
      return TypedNumber.parse((grouped ? cell.replace(".", "") : cell).replace(',', '.'));
    }
    return TypedNumber.parse(cell);
  }

  /** Whether the cell reads the same whatever a comma means, which most cells do. */
  private boolean isPlain(String cell) {
    int points = 0;
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c == ',' || c == ' ' || c == '\'' || c > '~') {
        return false;
      }
      points += c == '.' ? 1 : 0;
    }
    boolean settled = comma == Comma.THOUSANDS || (comma == Comma.AUTO && !pointed.isEmpty());
    return points == 0 || (points == 1 && (settled || !TypedNumber.mayGroupThousands(cell, '.')));
  }

  private void learnFrom(String cell) {
    Comma shown = shownBy(cell);
    comma = comma == Comma.AUTO ? shown : comma;
    if (shown != Comma.AUTO && shown != comma) {
      throw new BadInputException(
          "%s does not go with %s. Write all numbers in one way."
              .formatted(cell, given ? "--comma " + comma : "the commas of the other numbers"));
    }
    if (comma == Comma.AUTO && TypedNumber.mayGroupThousands(cell, ',')) {
      throw new BadInputException(
          "the comma in %s may mark thousands or decimals. Give --comma thousands for %s, or --comma decimal for %s."
              .formatted(cell, cell.replace(",", ""), cell.replace(',', '.')));
    }
    if (doubtsPoints && comma == Comma.AUTO && TypedNumber.mayGroupThousands(cell, '.')) {
      throw new BadInputException(
          "the point in %s may mark thousands or decimals. Give --comma decimal for %s, or --comma thousands for %s."
              .formatted(cell, cell.replace(".", ""), cell));
    }
    if (!given && pointed.isEmpty() && TypedNumber.mayGroupThousands(cell, '.')) {
      pointed = cell;
    }
    if (comma == Comma.DECIMAL && !pointed.isEmpty()) {
      throw new BadInputException(
          "the file has decimal commas, and also the number %s. If that is %s, give --comma decimal; otherwise use one decimal mark."
              .formatted(pointed, pointed.replace(".", "")));
    }
  }
}
