package myrmex.jobs;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
  static Stream<String> commands() {
    return namesUnder(new CommandLine(Myrmex.class));
  }

  private static Stream<String> namesUnder(CommandLine line) {
    return Stream.concat(
        Stream.of(line.getCommandSpec().qualifiedName()),
        line.getSubcommands().values().stream().flatMap(HelpTest::namesUnder));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandShowsAnExampleOfItself(String command) {
    Outcome help = myrmex(Stream.of((command + " --help").split(" ", -1)).skip(1).toArray());
    help.assertSucceeded();
    assertThat(help.out()).containsPattern("Examples?:\\n +" + command + "\\b");
  }
}
