package myrmex.jobs.stage;

import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.launch.GenericOptions;
import myrmex.jobs.launch.HadoopLog;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command for a user: results on one stream, progress and a short error on the other. */
public record Terminal(PrintWriter out, PrintWriter err) {
  /** The exit code for a failure that is not the user's fault. */
  public static final int FAILED = 1;

  /** The exit code for bad usage or bad input. */
  public static final int BAD_INPUT = 2;

  /** Standard output and standard error. */
  public static Terminal standard() {
    return new Terminal(writer(System.out), writer(System.err));
  }

  private static PrintWriter writer(PrintStream stream) {
    return new PrintWriter(stream, true, Charset.defaultCharset());
  }

  /** Runs a picocli command, and returns its exit code. Nothing is thrown. */
  public int execute(Object command, Configuration conf, String... args) {
    CommandLine line = lineOf(command);
    try {
      registerChoices(line);
      String[] own = GenericOptions.applyTo(conf, args);
      configure(line, conf);
      return line.execute(own);
    } catch (IOException | RuntimeException | Error e) {
      return report(e);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** The same for a command that uses nothing of Hadoop, and takes none of its options. */
  public int executeAlone(Object command, String... args) {
    try {
      return lineOf(command).execute(args);
    } catch (RuntimeException | Error e) {
      return report(e);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private CommandLine lineOf(Object command) {
    return new CommandLine(command)
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .registerConverter(Path.class, Terminal::path)
        .setParameterExceptionHandler((e, unused) -> reportUsage(e))
        .setExecutionExceptionHandler((e, unusedLine, unusedResult) -> report(e));
  }

  private static void configure(CommandLine line, Configuration conf) {
    for (CommandLine subcommand : line.getSubcommands().values()) {
      if (subcommand.getCommand() instanceof Configurable configurable) {
        configurable.setConf(conf);
      }
      configure(subcommand, conf);
    }
  }

  /**
   * An enum is typed as it prints, in any letter case; picocli's own message lists Java's names.
   */
  private static void registerChoices(CommandLine line) {
    line.getSubcommands().values().forEach(Terminal::registerChoices);
    for (OptionSpec option : line.getCommandSpec().options()) {
      Arrays.stream(option.auxiliaryTypes())
          .filter(Class::isEnum)
          .forEach(type -> registerChoice(line, type));
    }
  }

  private static <T> void registerChoice(CommandLine line, Class<T> type) {
    List<T> choices = List.of(type.getEnumConstants());
    line.registerConverter(
        type,
        typed ->
            choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(typed))
                .findFirst()
                .orElseThrow(
                    () -> new TypeConversionException("'" + typed + "' is not one of " + choices)));
  }

  private static Path path(String typed) {
    try {
      return Paths.parse(typed);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(String.valueOf(e.getMessage()));
    }
  }

  private int reportUsage(ParameterException e) {
    err.println("myrmex: " + e.getMessage());
    List<String> near =
        e instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
    boolean expanded =
        e instanceof UnmatchedArgumentException extra
            && !extra.isUnknownOption()
            && e.getCommandLine().getCommandSpec().findOption("--input") != null;
    String guess =
        expanded
            ? "Put a glob, or a path with spaces, in quotes. "
            : near.isEmpty() ? "" : "Did you mean " + near.get(0).strip() + "? ";
    err.println(guess + "See " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
    return BAD_INPUT;
  }

  private int report(Throwable failure) {
    if (failure instanceof BadInputException) {
      err.println("myrmex: " + failure.getMessage());
      return BAD_INPUT;
    }
    LoggerFactory.getLogger(Terminal.class).error("The command failed", failure);
    err.println("myrmex: " + describe(failure));
    HadoopLog.file().ifPresent(file -> err.println("The log is in " + file));
    return FAILED;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "out of memory with a heap of %d MiB. Raise it with MYRMEX_OPTS=-Xmx..., or with"
              .formatted(Runtime.getRuntime().maxMemory() >> 20)
          + " HADOOP_CLIENT_OPTS under hadoop jar.";
    }
    boolean plain = failure instanceof IOException || failure instanceof UncheckedIOException;
    String message = failure.getMessage();
    String text = plain && message != null ? message : failure.toString();
    return text.lines().limit(2).collect(Collectors.joining(" "));
  }
}
