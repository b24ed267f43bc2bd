package myrmex.benchmarks.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.dag.Dag;
import myrmex.core.event.RandomStream;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.replanning.Heft;
import myrmex.grid.resources.Resource;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TextbookHeftTest {
  @Property(seed = "1", tries = 50)
  void theGridsHeftFindsTheSameMakespan(@ForAll long seed) {
    RandomStream random = new RandomStream(seed, "test", 0);
    Dag dag = SyntheticDag.of(60, 10, 5, random);
    List<Resource> resources =
        IntStream.range(0, 5)
            .mapToObj(
                number -> Resource.steady("r" + number, random.logUniform(4), random.logUniform(4)))
            .toList();

    assertThat(new Heft(ExecutionState.atStart(dag, resources)).plan().makespan())
        .isCloseTo(TextbookHeft.makespan(dag, resources), within(1e-9));
  }
}
