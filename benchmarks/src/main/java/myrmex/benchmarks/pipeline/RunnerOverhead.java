package myrmex.benchmarks.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;

/**
 * What the workflow runner adds to an action. The peer is the same commands, one after another, as
 * a script under cron would give them.
 */
public final class RunnerOverhead {
  private static final int ACTIONS = 20;
  private static final String HEAP = "1g";
  private static final List<String> COMMAND =
      List.of("generate", "--format=swf", "--rows=10", "--overwrite");

  private RunnerOverhead() {}

  public static Duration expected(Bench bench) {
    return bench.searchTime(4 * ACTIONS, 1);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    int actions = bench.scaled(ACTIONS);
    Path app = Files.createDirectories(bench.scratch("chain"));
    Files.writeString(app.resolve("workflow.xml"), chain(actions));
    double[] script = new double[bench.seeds()];
    double[] runner = new double[bench.seeds()];
    for (int run = 0; run < bench.seeds(); run++) {
      for (int action = 0; action < actions; action++) {
        script[run] += bench.myrmex(HEAP, COMMAND.toArray()).seconds();
      }
      runner[run] = bench.myrmex(HEAP, "workflow", "run", "--app", app).seconds();
    }
    Table table = new Table(actions + " small `generate` commands", "In all", "Added to each, s");
    table.row("One after another through `bin/myrmex`", Table.seconds(script), "");
    table.row(
        "As the actions of `workflow run`",
        Table.seconds(runner),
        Table.number(
            2,
            IntStream.range(0, runner.length)
                .mapToDouble(run -> (runner[run] - script[run]) / actions)
                .toArray()));
    return table.toString();
  }

  private static String chain(int actions) {
    String words =
        COMMAND.stream().map(word -> "<arg>" + word + "</arg>").collect(Collectors.joining());
    String action =
        "<action name='a%d'><java><main-class>myrmex.jobs.Myrmex</main-class>%s<arg>--out=${runDir}/%1$d</arg></java><ok to='a%d'/><error to='fail'/></action>";
    return "<workflow-app xmlns='uri:oozie:workflow:1.0' name='chain'><start to='a0'/>%s<kill name='fail'><message>failed</message></kill><end name='a%d'/></workflow-app>"
        .formatted(
            IntStream.range(0, actions)
                .mapToObj(i -> action.formatted(i, words, i + 1))
                .collect(Collectors.joining()),
            actions);
  }
}
