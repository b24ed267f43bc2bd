package myrmex.benchmarks.grid;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import myrmex.core.dag.Dag;
import myrmex.core.event.RandomStream;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.replanning.Heft;
import myrmex.grid.resources.Resource;

/**
 * Plans a synthetic workflow once, in a cold JVM, with the grid's HEFT or with {@link
 * TextbookHeft}.
 */
final class HeftTime {
  private static final int RESOURCES = 100;

  private HeftTime() {}

  /** The arguments are myrmex or textbook, the number of tasks, the seed and the output folder. */
  public static void main(String[] args) throws IOException {
    RandomStream random = new RandomStream(Long.parseLong(args[2]), "benchmark", 0);
    Dag dag = SyntheticDag.of(Integer.parseInt(args[1]), 60, 1e8, random);
    List<Resource> resources =
        IntStream.range(0, RESOURCES)
            .mapToObj(
                number ->
                    Resource.steady("r" + number, random.logUniform(4), 1e8 * random.logUniform(4)))
            .toList();
    long before = System.nanoTime();
    double makespan =
        args[0].equals("myrmex")
            ? new Heft(ExecutionState.atStart(dag, resources)).plan().makespan()
            : TextbookHeft.makespan(dag, resources);
    new ObjectMapper()
        .writeValue(
            new File(args[3], "summary.json"),
            Map.of("seconds", (System.nanoTime() - before) / 1e9, "makespan", makespan));
  }
}
