package myrmex.jobs.launch;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.GenericOptionsParser;

/**
 * Hadoop's generic options, anywhere on the command line. Hadoop's own parser stops at the first
 * word that it does not know, which would be the stage's name.
 */
public final class GenericOptions {
  private static final Set<String> WITH_VALUE =
      Set.of("-D", "-conf", "-fs", "-jt", "-files", "-libjars", "-archives", "-tokenCacheFile");

  private GenericOptions() {}

  /** Applies the generic options to {@code conf}, and returns the other arguments. */
  public static String[] applyTo(Configuration conf, String[] args) throws IOException {
    List<String> generic = new ArrayList<>();
    List<String> own = new ArrayList<>();
    for (int i = 0; i < args.length; i++) {
      String arg = args[i];
      if (WITH_VALUE.contains(arg)) {
        if (++i == args.length) {
          throw new BadInputException(arg + " needs a value after it.");
        }
        generic.addAll(checked(arg, args[i]));
      } else if (arg.startsWith("-D")) {
        generic.addAll(checked("-D", arg.substring(2)));
      } else {
        own.add(arg);
      }
    }
    if (!generic.isEmpty()) {
      try {
        new GenericOptionsParser(conf, generic.toArray(String[]::new));
      } catch (FileNotFoundException | IllegalArgumentException e) {
        throw new BadInputException(String.join(" ", generic) + ": " + e.getMessage(), e);
      }
    }
    return own.toArray(String[]::new);
  }

  /** Hadoop passes over both of these slips, and would run with settings that nobody meant. */
  private static List<String> checked(String option, String value) {
    if (option.equals("-D") && !value.contains("=")) {
      throw new BadInputException("-D " + value + " has no value; write -D key=value.");
    }
    if (option.equals("-conf") && !Files.isRegularFile(Path.of(value.replaceFirst("^file:", "")))) {
      throw new BadInputException("-conf " + value + ": no such local file.");
    }
    return List.of(option, value);
  }
}
