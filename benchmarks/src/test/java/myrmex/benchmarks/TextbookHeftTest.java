package myrmex.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import myrmex.grid.dag.Dag;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.execution.Situation;
import myrmex.grid.replanning.Heft;
import myrmex.grid.resources.Resource;
import myrmex.grid.sim.Draws;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TextbookHeftTest {
  @Property(seed = "1", tries = 50)
  void theGridsHeftFindsTheSameMakespan(@ForAll long seed) {
    Draws draws = new Draws(seed, "test", 0);
    Dag dag = SyntheticDag.of(60, 10, 5, draws);
    List<Resource> resources =
        IntStream.range(0, 5)
            .mapToObj(number -> Resource.steady("r" + number, draws.spread(4), draws.spread(4)))
            .toList();

    assertThat(new Heft(Situation.atStart(dag, resources)).plan().makespan())
        .isCloseTo(TextbookHeft.makespan(dag, resources), within(1e-9));
  }
}
