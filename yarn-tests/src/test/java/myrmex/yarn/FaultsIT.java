package myrmex.yarn;

import static myrmex.yarn.Client.OWN_CONTAINERS;
import static myrmex.yarn.Command.words;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppState;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** After each fault, a retry or {@code --resume} gives the undisturbed result. */
@ExtendWith(Shared.class)
class FaultsIT {
  /** One map task, which searches for as long as {@code --time} says. */
  static final List<String> ONE_ROUND =
      words(
          "schedule --tasks=/faults/tables --fleet=/faults/fleet.csv --exclusive --ants-only --islands=1 --rounds=1");

  static final List<String> INGEST = words("ingest --format google-2011 --input /faults/trace");

  /** One test shortens the leases of all files, which would free the lock that another holds. */
  private static final String LEASES = "leases";

  private static MiniCluster cluster;
  private static Reference reference;
  private static DistributedFileSystem hdfs;

  private final Client client = new Client(cluster);

  @BeforeAll
  static void upload(Reference sharedReference, MiniCluster sharedCluster) throws IOException {
    reference = sharedReference;
    cluster = sharedCluster;
    hdfs = cluster.dfs().getFileSystem();
    reference.upload(cluster, "/faults");
  }

  private static void assertUndisturbed(String out) throws Exception {
    Reference.assertSameTables(reference.result().resolve("ingest"), cluster.download(out));
  }

  private static org.apache.hadoop.fs.Path remote(String path) {
    return new org.apache.hadoop.fs.Path(path);
  }

  @Test
  @Tag("slow")
  void aMapAttemptDiesAndAReduceAttemptDiesWhileWriting(@TempDir Path classes) throws Exception {
    String file = "myrmex/yarn/FatalHdfs.class";
    Files.createDirectories(classes.resolve(file).getParent());
    Files.copy(Build.RESOURCES.resolve(file), classes.resolve(file));
    client
        .myrmexWith(List.of(classes))
        .with(INGEST, "--out", "/retried", OWN_CONTAINERS)
        .with("-D", "fs.hdfs.impl=" + FatalHdfs.class.getName())
        .run()
        .assertSucceeded();

    assertThat(hdfs.listStatus(remote("/deaths")))
        .extracting(death -> death.getPath().getName())
        .anyMatch(name -> name.contains("_m_"))
        .anyMatch(name -> name.contains("_r_"));
    assertUndisturbed("/retried");
  }

  @Test
  void theDriverIsKilledWhileItsJobGoesOn() throws Exception {
    Command schedule =
        client
            .myrmex()
            .with(words("schedule --tasks /faults/tables --fleet /faults/fleet.csv --out /plan"))
            .with(words("--seed 3 --steps 20000 --ants 4 --islands 2 --rounds 2"));
    schedule.start().awaitThat(() -> client.applications() == 2).kill();
    cluster.assertLooksUnfinished("/plan");

    schedule.with("--resume").run().assertSucceeded();
    assertThat(client.applications()).as("the first round is not repeated").isEqualTo(3);
    assertThat(cluster.download("/plan/assignment.csv"))
        .hasSameBinaryContentAs(reference.result().resolve("schedule/assignment.csv"));
  }

  @Test
  @ResourceLock(LEASES)
  void aSecondWriterIsRefused() throws Exception {
    try (OutputStream unused = hdfs.create(remote("/held/_myrmex.lock"))) {
      client
          .myrmex()
          .with(INGEST, "--out", "/held")
          .run()
          .assertFailed(2, "another command is writing");
    }
  }

  @Test
  @Tag("slow")
  void theFileSystemFillsUp() throws Exception {
    hdfs.mkdirs(remote("/full"));
    Command ingest = client.myrmex().with(INGEST, "--out", "/full");
    Started started =
        ingest
            .with(OWN_CONTAINERS, "-Dmapreduce.map.maxattempts=1")
            .start()
            .awaitThat(() -> client.applications() > 0);
    hdfs.setQuota(remote("/full"), HdfsConstants.QUOTA_DONT_SET, 1);
    Command.Result failed = started.await();
    assertThat(failed.exitCode()).as(failed.err()).isEqualTo(1);
    assertThat(failed.err()).containsPattern("myrmex: .*quota");
    cluster.assertLooksUnfinished("/full");

    hdfs.setQuota(remote("/full"), HdfsConstants.QUOTA_DONT_SET, HdfsConstants.QUOTA_RESET);
    ingest.with("--resume").run().assertSucceeded();
    assertUndisturbed("/full");
  }

  @Test
  @Tag("slow")
  @ResourceLock(LEASES)
  void aWorkflowOnHdfsAdmitsOneRunnerAndGoesOnAfterItsDeath(@TempDir Path app) throws Exception {
    Files.writeString(
        app.resolve("workflow.xml"),
        """
        <workflow-app xmlns='uri:oozie:workflow:1.0' name='twice'><start to='mark'/>
        <action name='mark'><fs><touchz path='/mark'/></fs><ok to='generate'/><error to='fail'/></action>
        <action name='generate'><java><main-class>myrmex.jobs.Myrmex</main-class>%s<arg>--out=/generated-by-workflow</arg><arg>--resume</arg></java><ok to='end'/><error to='fail'/></action>
        <kill name='fail'><message>failed</message></kill><end name='end'/></workflow-app>"""
            .formatted(arguments(Reference.GENERATE)));
    cluster.upload(app, "/app");
    Command run = client.myrmex().with("workflow", "run", "--app", "/app", "--out", "/state");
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
    reference.assertSameTrace(cluster.download("/generated-by-workflow"));
  }

  @Test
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
    List<Container> tasks = new ArrayList<>();

    Started runner =
        client
            .hadoopJar()
            .with(words("workflow run --app /endless-app --out /endless-state"), OWN_CONTAINERS)
            .start(Map.of(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION, tokens.toString()))
            .awaitThat(() -> tasks.addAll(client.tasks()));
    RMApp job = client.lastApplication();
    runner.terminate();

    assertThat(tasks.get(0).getCredentials().getToken(alias)).isEqualTo(token);
    assertThat(job.getApplicationSubmissionContext().getCancelTokensWhenComplete()).isFalse();
    assertThat(job.getState()).isEqualTo(RMAppState.KILLED);
    assertThat(cluster.exists("/failed")).as("the action counts as failed").isFalse();
  }

  private static String arguments(List<String> words) {
    return words.stream().map(word -> "<arg>" + word + "</arg>").collect(Collectors.joining());
  }
}
