package myrmex.yarn;

import static myrmex.yarn.Client.OWN_CONTAINERS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppState;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Faults that take a timeout to show, on a cluster of two nodes. */
@Tag("slow")
@Execution(ExecutionMode.SAME_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SlowFaultsIT {
  private static MiniCluster cluster;
  private static Reference reference;

  private final Client client = new Client(cluster);

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    reference = Reference.makeIn(folder);
    cluster = new MiniCluster(folder, 2);
    reference.upload(cluster, "/faults");
  }

  @AfterAll
  static void stop() throws IOException {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  @Order(1)
  void aRoundOutlastsTheTaskTimeoutAndIsKilledWithItsDriver() throws Exception {
    long timeoutMillis = 20_000;
    Command schedule =
        client.hadoopJar().with(FaultsIT.ONE_ROUND, "--out", "/stopped", OWN_CONTAINERS);
    Started started =
        schedule
            .with("--time", "1h")
            .with("-D", MRJobConfig.TASK_TIMEOUT + "=" + timeoutMillis)
            .with("-D", MRJobConfig.TASK_STUCK_TIMEOUT_MS + "=" + timeoutMillis)
            .with("-D", MRJobConfig.TASK_TIMEOUT_CHECK_INTERVAL_MS + "=200")
            .start();
    // A silent attempt lives for one timeout after its start, which itself takes less than one.
    started.awaitThat(
        () ->
            client.tasks().stream()
                .anyMatch(
                    task ->
                        System.currentTimeMillis() - task.getContainerLaunchTime()
                            > 2.2 * timeoutMillis));
    RMApp job = client.lastApplication();
    String staged =
        "/tmp/hadoop-yarn/staging/%s/.staging/%s"
            .formatted(job.getUser(), TypeConverter.fromYarn(job.getApplicationId()));
    assertThat(cluster.exists(staged)).isTrue();

    assertThat(started.terminate().err())
        .contains("killing " + job.getApplicationId())
        .endsWith("myrmex: stopped. Run the command again with --resume to continue.\n");
    assertThat(job.getState()).isEqualTo(RMAppState.KILLED);
    assertThat(cluster.exists(staged)).isFalse();
    cluster.assertLooksUnfinished("/stopped");

    schedule.with("--time", "1s", "--resume").run().assertSucceeded();
    assertThat(cluster.download("/stopped/assignment.csv"))
        .content()
        .hasLineCount(
            Files.readAllLines(reference.result().resolve("schedule/assignment.csv")).size());
  }

  @Test
  @Order(2)
  void theLargestTrainingSetFitsItsContainer(@TempDir Path folder) throws Exception {
    HadoopJarIT.assertForecastMatchesEmbedded(cluster, client.hadoopJar(), 380_000, folder);
  }

  /** Last, since the nodes do not come back. */
  @Test
  @Order(3)
  void aNodeManagerAndADataNodeAreLost() throws Exception {
    List<Container> tasks = new ArrayList<>();
    Started started =
        client
            .myrmex()
            .with(FaultsIT.INGEST, "--out", "/node-lost", OWN_CONTAINERS)
            .start()
            .awaitThat(() -> tasks.addAll(client.tasks()));
    cluster.nodes().stream()
        .filter(node -> node.getNMContext().getContainers().containsValue(tasks.get(0)))
        .findFirst()
        .orElseThrow()
        .stop();
    cluster.dfs().setDataNodeDead(cluster.dfs().stopDataNode(0).getDatanode().getDatanodeId());
    started.await().assertSucceeded();
    Reference.assertSameTables(
        reference.result().resolve("ingest"), cluster.download("/node-lost"));
  }
}
