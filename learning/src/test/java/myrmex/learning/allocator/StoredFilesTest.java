package myrmex.learning.allocator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import myrmex.learning.ModelFile;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.room.Episode;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.UtilisationDrift;
import myrmex.learning.thermal.ThermalModel;
import myrmex.learning.thermal.ThermalState;
import org.junit.jupiter.api.Test;

/** Files of the first format, which were learned from synthetic data. */
class StoredFilesTest {
  private static <M> M stored(ModelFile<M> file, String name) throws IOException {
    try (InputStream in = StoredFilesTest.class.getResourceAsStream(name)) {
      return file.read(in, name);
    }
  }

  @Test
  void aModelOfVersionOneStillGivesItsHeat() throws IOException {
    ThermalModel model = stored(ThermalModel.FILE, "model-v1.json");
    ThermalState heat = model.steadyState(model.servers().get(0), 0.7, 0.4);
    assertThat(heat.powerW()).isCloseTo(248.319252, within(1e-5));
    assertThat(heat.tempC()).isCloseTo(58.905336, within(1e-5));
  }

  @Test
  void aPolicyOfVersionOneStillKnowsItsModelAndItsDaysAndGivesItsValues() throws IOException {
    ThermalModel model = stored(ThermalModel.FILE, "model-v1.json");
    Allocator allocator = (Allocator) stored(SleepAllocator.FILE, "policy-v1.json");
    assertThat(allocator.belongsTo(model)).isTrue();
    assertThat(allocator.unseen(List.of(new JobRequest(3, 10, 5, 2, 1, 1)))).isEmpty();

    List<JobRequest> jobs =
        List.of(new JobRequest(0, 0, 40, 8, 1, 1), new JobRequest(0, 100, 90, 11, 0.2f, 0.3f));
    Scenario scenario =
        new Scenario(
            model,
            new RoomSize(2, 8, 8),
            allocator.cooling(),
            allocator.reward(),
            jobs,
            UtilisationDrift.NONE,
            0.6,
            1);
    QPolicy policy = new QPolicy(allocator.network());
    DoubleSummaryStatistics corrections = new DoubleSummaryStatistics();
    Episode.run(
        scenario,
        1,
        (room, part) -> {
          int server = policy.choose(room, part);
          QPolicy.Choice best = policy.best().get(0);
          corrections.accept(best.value() - best.state()[Features.GREEDY_VALUE]);
          return server;
        });
    assertThat(corrections.getAverage()).isCloseTo(-0.283931, within(1e-5));
  }
}
