package myrmex.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppState;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** After each fault, a retry or {@code --resume} gives the undisturbed result. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultsIT {
  private static final List<Object> SEARCH =
      List.of("--seed", 3, "--steps", 20_000, "--ants", 4, "--islands", 2, "--rounds", 2);

  /** One map task, which searches for as long as {@code --time} says. */
  private static final List<String> ONE_ROUND =
      List.of(
          "schedule --tasks=/tables --fleet=/fleet.csv --ants-only --islands=1 --rounds=1"
              .split(" "));

  private static MiniCluster cluster;
  private static Reference reference;
  private static DistributedFileSystem hdfs;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException, InterruptedException {
    reference = Reference.makeIn(folder);
    cluster = new MiniCluster(folder, 2);
    hdfs = cluster.dfs().getFileSystem();
    cluster.upload(reference.trace(), "/trace");
    cluster.upload(reference.result().resolve("ingest"), "/tables");
    cluster.upload(Reference.FLEET, "/fleet.csv");
  }

  @AfterAll
  static void stop() throws IOException {
    if (cluster != null) {
      cluster.close();
    }
  }

  private static Command ingest(Command start, String out) {
    return start
        .with("ingest", "--format", "google-2011", "--input", "/trace", "--out", out)
        .with(cluster.genericOptions());
  }

  private static void assertUndisturbed(String out) throws Exception {
    Reference.assertSameTables(reference.result().resolve("ingest"), cluster.download(out));
  }

  private static org.apache.hadoop.fs.Path remote(String path) {
    return new org.apache.hadoop.fs.Path(path);
  }

  private static void assertLooksUnfinished(String out) throws IOException {
    assertThat(hdfs.listStatus(remote(out)))
        .extracting(entry -> entry.getPath().getName())
        .allMatch(name -> name.startsWith("_"))
        .doesNotContain("_SUCCESS");
  }

  @Test
  @Order(1)
  void aMapAttemptDiesAndAReduceAttemptDiesWhileWriting(@TempDir Path classes) throws Exception {
    String file = "myrmex/yarn/FatalHdfs.class";
    Files.createDirectories(classes.resolve(file).getParent());
    Files.copy(Build.RESOURCES.resolve(file), classes.resolve(file));
    ingest(
            cluster.hadoopJarWith(classes).with("-D", "fs.hdfs.impl=" + FatalHdfs.class.getName()),
            "/retried")
        .run()
        .assertSucceeded();

    assertThat(hdfs.listStatus(remote("/deaths")))
        .extracting(death -> death.getPath().getName())
        .anyMatch(name -> name.contains("_m_"))
        .anyMatch(name -> name.contains("_r_"));
    assertUndisturbed("/retried");
  }

  @Test
  @Order(2)
  void theDriverIsKilledWhileItsJobGoesOn() throws Exception {
    Command schedule =
        cluster
            .hadoopJar()
            .with("schedule", "--tasks", "/tables", "--fleet", "/fleet.csv", "--out", "/plan")
            .with(SEARCH.toArray())
            .with(cluster.genericOptions());
    int before = cluster.applications();
    schedule.start().awaitThat(() -> cluster.applications() == before + 2).kill();
    assertLooksUnfinished("/plan");

    schedule.with("--resume").run().assertSucceeded();
    assertThat(cluster.applications() - before).as("the first round is not repeated").isEqualTo(3);
    assertThat(cluster.download("/plan/assignment.csv"))
        .hasSameBinaryContentAs(reference.result().resolve("schedule/assignment.csv"));
  }

  @Test
  @Order(2)
  void aSecondWriterIsRefused() throws Exception {
    try (OutputStream unused = hdfs.create(remote("/held/_myrmex.lock"))) {
      ingest(cluster.hadoopJar(), "/held").run().assertFailed(2, "another command is writing");
    }
  }

  @Test
  @Order(3)
  void theFileSystemFillsUp() throws Exception {
    hdfs.mkdirs(remote("/full"));
    Command ingest = ingest(cluster.hadoopJar(), "/full").with("-Dmapreduce.map.maxattempts=1");
    int before = cluster.applications();
    Started started = ingest.start().awaitThat(() -> cluster.applications() > before);
    hdfs.setQuota(remote("/full"), HdfsConstants.QUOTA_DONT_SET, 1);
    Command.Result failed = started.await();
    assertThat(failed.exitCode()).as(failed.err()).isEqualTo(1);
    assertThat(failed.err()).containsPattern("myrmex: .*quota");
    assertLooksUnfinished("/full");

    hdfs.setQuota(remote("/full"), HdfsConstants.QUOTA_DONT_SET, HdfsConstants.QUOTA_RESET);
    ingest.with("--resume").run().assertSucceeded();
    assertUndisturbed("/full");
  }

  @Test
  @Order(4)
  void aWorkflowOnHdfsAdmitsOneRunnerAndGoesOnAfterItsDeath(@TempDir Path app) throws Exception {
    Files.writeString(
        app.resolve("workflow.xml"),
        """
        <workflow-app xmlns='uri:oozie:workflow:1.0' name='twice'><start to='mark'/>
        <action name='mark'><fs><touchz path='/mark'/></fs><ok to='generate'/><error to='fail'/></action>
        <action name='generate'><java><main-class>myrmex.jobs.Myrmex</main-class>%s<arg>--out=/generated</arg><arg>--resume</arg></java><ok to='end'/><error to='fail'/></action>
        <kill name='fail'><message>failed</message></kill><end name='end'/></workflow-app>"""
            .formatted(arguments(Reference.GENERATE)));
    cluster.upload(app, "/app");
    Command run =
        cluster
            .hadoopJar()
            .with("workflow", "run", "--app", "/app", "--out", "/state")
            .with(cluster.genericOptions());
    Started first = run.start().awaitProgress("submitted as application_");
    first.kill();
    // Without its holder's name, the lock is as one from another host.
    for (String holder : hdfs.listXAttrs(remote("/state/_workflow/lock"))) {
      hdfs.removeXAttr(remote("/state/_workflow/lock"), holder);
    }
    run.run().assertFailed(2, "another runner is at work", "after a minute");
    hdfs.delete(remote("/mark"), false);

    cluster.dfs().setLeasePeriod(1000, TimeUnit.HOURS.toMillis(1));
    try {
      run.run().assertSucceeded();
    } finally {
      cluster.dfs().setLeasePeriod(TimeUnit.MINUTES.toMillis(1), TimeUnit.HOURS.toMillis(1));
    }
    assertThat(cluster.exists("/mark")).isFalse();
    reference.assertSameTrace(cluster.download("/generated"));
  }

  @Test
  @Order(5)
  void aRoundOutlastsTheTaskTimeoutAndIsKilledWithItsDriver() throws Exception {
    long timeoutMillis = 20_000;
    Command schedule =
        cluster
            .hadoopJar()
            .with(ONE_ROUND)
            .with("--out", "/stopped")
            .with(cluster.genericOptions());
    int before = cluster.applications();
    Started started =
        schedule
            .with("--time", "1h")
            .with("-D", MRJobConfig.TASK_TIMEOUT + "=" + timeoutMillis)
            .with("-D", MRJobConfig.TASK_STUCK_TIMEOUT_MS + "=" + timeoutMillis)
            .with("-D", MRJobConfig.TASK_TIMEOUT_CHECK_INTERVAL_MS + "=200")
            .start()
            .awaitThat(() -> cluster.applications() > before);
    // A silent attempt lives for one timeout after its start, which itself takes less than one.
    started.awaitThat(
        () ->
            cluster.tasks().stream()
                .anyMatch(
                    task ->
                        System.currentTimeMillis() - task.getContainerLaunchTime()
                            > 2.2 * timeoutMillis));
    RMApp job = cluster.lastApplication();
    String staged =
        "/tmp/hadoop-yarn/staging/%s/.staging/%s"
            .formatted(job.getUser(), TypeConverter.fromYarn(job.getApplicationId()));
    assertThat(cluster.exists(staged)).isTrue();

    assertThat(started.terminate().err())
        .contains("killing " + job.getApplicationId())
        .endsWith("myrmex: stopped. Run the command again with --resume to continue.\n");
    assertThat(job.getState()).isEqualTo(RMAppState.KILLED);
    assertThat(cluster.exists(staged)).isFalse();
    assertLooksUnfinished("/stopped");

    schedule.with("--time", "1s", "--resume").run().assertSucceeded();
    assertThat(cluster.download("/stopped/assignment.csv"))
        .content()
        .hasLineCount(
            Files.readAllLines(reference.result().resolve("schedule/assignment.csv")).size());
  }

  @Test
  @Order(6)
  void anActionsJobHasItsTokensAndIsKilledWithTheRunner(@TempDir Path app) throws Exception {
    Files.writeString(
        app.resolve("workflow.xml"),
        """
        <workflow-app xmlns='uri:oozie:workflow:1.0' name='endless'><start to='search'/>
        <action name='search'><java><main-class>myrmex.jobs.Myrmex</main-class>%s<arg>--time=1h</arg><arg>--out=/endless</arg></java><ok to='end'/><error to='mark'/></action>
        <action name='mark'><fs><touchz path='/failed'/></fs><ok to='end'/><error to='end'/></action>
        <end name='end'/></workflow-app>"""
            .formatted(arguments(ONE_ROUND)));
    cluster.upload(app, "/endless-app");
    Text alias = new Text("archive");
    Token<?> token = new Token<>(new byte[] {1}, new byte[] {2}, new Text("test"), alias);
    Credentials given = new Credentials();
    given.addToken(alias, token);
    Path tokens = app.resolve("tokens");
    given.writeTokenStorageFile(remote(tokens.toUri().toString()), new Configuration());
    int before = cluster.applications();
    List<Container> tasks = new ArrayList<>();

    Started runner =
        cluster
            .hadoopJar()
            .with("workflow", "run", "--app", "/endless-app", "--out", "/endless-state")
            .with(cluster.genericOptions())
            .start(Map.of(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION, tokens.toString()))
            .awaitThat(() -> cluster.applications() > before && tasks.addAll(cluster.tasks()));
    RMApp job = cluster.lastApplication();
    runner.terminate();

    assertThat(tasks.get(0).getCredentials().getToken(alias)).isEqualTo(token);
    assertThat(job.getApplicationSubmissionContext().getCancelTokensWhenComplete()).isFalse();
    assertThat(job.getState()).isEqualTo(RMAppState.KILLED);
    assertThat(cluster.exists("/failed")).as("the action counts as failed").isFalse();
  }

  private static String arguments(List<String> words) {
    return words.stream().map(word -> "<arg>" + word + "</arg>").collect(Collectors.joining());
  }

  /** Last, since the nodes do not come back. */
  @Test
  @Order(7)
  void aNodeManagerAndADataNodeAreLost() throws Exception {
    int before = cluster.applications();
    Started started =
        ingest(cluster.hadoopJar(), "/bereft")
            .start()
            .awaitThat(() -> cluster.applications() > before && nodeWithATask().isPresent());
    nodeWithATask().orElseThrow().stop();
    cluster.dfs().setDataNodeDead(cluster.dfs().stopDataNode(0).getDatanode().getDatanodeId());
    started.await().assertSucceeded();
    assertUndisturbed("/bereft");
  }

  /** An application's first container is its master. */
  private static Optional<NodeManager> nodeWithATask() {
    return IntStream.range(0, 2)
        .mapToObj(cluster.yarn()::getNodeManager)
        .filter(
            node ->
                node.getNMContext().getContainers().values().stream()
                    .anyMatch(
                        container ->
                            container.isRunning()
                                && container.getContainerId().getContainerId() > 1))
        .findFirst();
  }
}
