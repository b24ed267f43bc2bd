package myrmex.jobs.schedule;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import myrmex.colony.Algorithm;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** What makes the schedule, as the summary names it: one of Myrmex's algorithms, or a class. */
record AlgorithmChoice(String name) {
  static final AlgorithmChoice COLONY = new AlgorithmChoice(Algorithm.COLONY.toString());

  /** The schedule comes from a file. */
  static final AlgorithmChoice CHECK = new AlgorithmChoice("check");

  /** Empty for a user's class or file. */
  Optional<Algorithm> builtIn() {
    return Arrays.stream(Algorithm.values())
        .filter(algorithm -> algorithm.toString().equalsIgnoreCase(name))
        .findFirst();
  }

  boolean is(Algorithm algorithm) {
    return builtIn().equals(Optional.of(algorithm));
  }

  boolean isClass() {
    return builtIn().isEmpty() && !equals(CHECK);
  }

  boolean usesIslands() {
    return builtIn().filter(Algorithm::usesIslands).isPresent();
  }

  /** Whether it uses the budget. */
  boolean searches() {
    return builtIn().filter(Algorithm::searches).isPresent();
  }

  @Override
  public String toString() {
    return name;
  }

  /** A name without a package or a capital first letter is a slip, and not a class. */
  static final class Converter implements ITypeConverter<AlgorithmChoice>, Iterable<String> {
    private static final List<String> NAMES =
        Arrays.stream(Algorithm.values()).map(Algorithm::toString).toList();

    @Override
    public AlgorithmChoice convert(String typed) {
      Optional<Algorithm> builtIn = new AlgorithmChoice(typed).builtIn();
      if (builtIn.isEmpty() && !typed.matches("\\p{Lu}[^-]*|.+\\..+")) {
        throw new TypeConversionException(
            "'" + typed + "' is not one of " + NAMES + ", nor a class such as com.example.Mine");
      }
      return new AlgorithmChoice(builtIn.map(Algorithm::toString).orElse(typed));
    }

    @Override
    public Iterator<String> iterator() {
      return NAMES.iterator();
    }
  }
}
