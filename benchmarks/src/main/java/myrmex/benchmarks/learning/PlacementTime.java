package myrmex.benchmarks.learning;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.benchmarks.harness.Table;
import myrmex.learning.ModelFile;
import myrmex.learning.agent.SleepAllocator;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.room.Episode;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.Policy;
import myrmex.learning.room.RoomSize;
import myrmex.learning.room.Rule;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.UtilisationDrift;
import myrmex.learning.thermal.ThermalModel;

/**
 * How long a policy takes to choose among the servers of the usual room, over an episode of
 * synthetic jobs.
 */
final class PlacementTime {
  private PlacementTime() {}

  static String measure(Path modelFolder, Path policyFolder) throws IOException {
    ThermalModel model = read(ThermalModel.FILE, modelFolder.resolve("model.json"));
    Allocator allocator =
        (Allocator) read(SleepAllocator.FILE, policyFolder.resolve("policy.json"));
    Random random = new Random(1);
    List<JobRequest> jobs =
        IntStream.range(0, 1000)
            .mapToObj(
                i ->
                    new JobRequest(
                        0,
                        random.nextInt(288),
                        1 + random.nextInt(48),
                        1 + random.nextInt(48),
                        i % 2,
                        i % 2))
            .toList();
    Table table =
        new Table(
            "One placement among 1,152 servers",
            "Load",
            "Placements",
            "Mean, ms",
            "99th percentile, ms");
    for (double load : new double[] {0.6, 0.05}) {
      Scenario scenario =
          new Scenario(
              model,
              RoomSize.DEFAULT,
              allocator.cooling(),
              allocator.reward(),
              jobs,
              UtilisationDrift.NONE,
              load,
              3);
      for (String name : List.of("dqn", "greedy")) {
        double[] millis =
            millis(
                scenario,
                name.equals("dqn") ? allocator.network().policy() : Rule.GREEDY.start(scenario, 1));
        table.row(
            "`" + name + "`",
            load,
            Table.count(millis.length),
            Table.number(2, Table.mean(millis)),
            Table.number(2, millis[millis.length * 99 / 100]));
      }
    }
    return table.toString();
  }

  /** In rising order. */
  private static double[] millis(Scenario scenario, Policy policy) {
    DoubleStream.Builder millis = DoubleStream.builder();
    Episode.run(
        scenario,
        1,
        (room, part) -> {
          long start = System.nanoTime();
          int server = policy.choose(room, part);
          millis.add((System.nanoTime() - start) / 1e6);
          return server;
        });
    return millis.build().sorted().toArray();
  }

  static <M> M read(ModelFile<M> format, Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return format.read(in, file.toString());
    }
  }
}
