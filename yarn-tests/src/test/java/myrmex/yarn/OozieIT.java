package myrmex.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.oozie.action.hadoop.JavaMain;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.WorkflowJob;
import org.apache.oozie.local.LocalOozie;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A shipped application, unchanged, under Oozie's own server. */
@Tag("slow")
class OozieIT {
  private static final String USER = System.getProperty("user.name");
  private static final Map<String, String> PROPERTIES =
      Map.of("format", "google-2011", "searchTime", "1s");

  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void theTracePipelineGivesTheEmbeddedRunnersResult(@TempDir Path folder) throws Exception {
    Path trace = folder.resolve("trace");
    Path log = trace.resolve("task_events");
    Path apps = Build.ROOT.resolve("workflows/apps");
    Embedded.myrmex("generate", "--format", "google-2011", "--rows", 100, "--out", trace);
    Command.launcher()
        .with(
            "workflow",
            "run",
            "--app",
            apps.resolve("trace"),
            "-Dinput=" + log,
            "--out",
            folder.resolve("embedded"))
        .with(PROPERTIES.entrySet().stream().map(property -> "-D" + property).toList())
        .run()
        .assertSucceeded();

    try (MiniCluster cluster = new MiniCluster(folder, 1)) {
      String nameNode = cluster.dfs().getURI().toString();
      cluster.upload(log, "/log");
      cluster.upload(apps, "/myrmex/workflows/apps");
      cluster.upload(Build.JOB_JAR, "/myrmex/hadoop/myrmex-job.jar");
      startOozie(cluster, folder.resolve("oozie"));
      try {
        Properties job = new Properties();
        try (InputStream in = Files.newInputStream(apps.resolve("trace/job.properties"))) {
          job.load(in);
        }
        job.putAll(PROPERTIES);
        job.putAll(
            Map.of(
                "user.name",
                USER,
                "nameNode",
                nameNode,
                "resourceManager",
                cluster.yarn().getConfig().get(YarnConfiguration.RM_ADDRESS),
                "oozie.wf.application.path",
                "${nameNode}/myrmex/workflows/apps/trace",
                "oozie.libpath",
                "${nameNode}/myrmex/hadoop",
                "input",
                "${nameNode}/log",
                "results",
                "${nameNode}/results"));
        OozieClient oozie = LocalOozie.getClient(USER);
        String id = oozie.run(job);
        while (oozie.getJobInfo(id).getEndTime() == null
            && oozie.getJobInfo(id).getStatus() != WorkflowJob.Status.SUSPENDED) {
          Thread.sleep(500);
        }
        assertThat(oozie.getJobInfo(id).getStatus())
            .as(
                "%s",
                oozie.getJobInfo(id).getActions().stream()
                    .map(action -> action.getName() + ": " + action.getErrorMessage())
                    .toList())
            .isEqualTo(WorkflowJob.Status.SUCCEEDED);
      } finally {
        LocalOozie.stop();
      }

      Path expected = folder.resolve("embedded/results");
      Path results = cluster.download("/results");
      Reference.assertSameTables(expected.resolve("ingest"), results.resolve("ingest"));
      assertThat(results.resolve("schedule/assignment.csv"))
          .hasSameBinaryContentAs(expected.resolve("schedule/assignment.csv"));
      assertThat(results.resolve("ingest/_logs/hadoop.log"))
          .content()
          .contains("Submitted application");
      assertThat(results.resolve("report.html")).content().contains("proven optimal");
    }
  }

  private static void startOozie(MiniCluster cluster, Path home) throws Exception {
    Files.createDirectories(home.resolve("conf/action-conf"));
    Configuration hadoop = new Configuration(false);
    hadoop.addResource(cluster.siteFile().toUri().toURL());
    FileSystem.setDefaultUri(hadoop, cluster.dfs().getURI());
    try (OutputStream out =
        Files.newOutputStream(
            Files.createDirectories(home.resolve("conf/hadoop-conf")).resolve("core-site.xml"))) {
      hadoop.writeXml(out);
    }
    cluster.upload(
        Path.of(JavaMain.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
        "/share/oozie/sharelib.jar");
    Configuration site = new Configuration(false);
    Map.of(
            "JPAService.create.db.schema",
            "true",
            "WorkflowAppService.system.libpath",
            cluster.dfs().getURI() + "/share",
            "ActionCheckerService.action.check.interval",
            "2",
            "ActionCheckerService.action.check.delay",
            "2")
        .forEach((key, value) -> site.set("oozie.service." + key, value));
    // There is no web server to call back.
    site.set("oozie.base.url", "http://localhost:" + cluster.deadPort() + "/oozie");
    try (OutputStream out = Files.newOutputStream(home.resolve("conf/oozie-site.xml"))) {
      site.writeXml(out);
    }
    System.setProperty("oozie.home.dir", home.toString());
    System.setProperty("oozie.data.dir", home.resolve("data").toString());
    System.setProperty("derby.stream.error.file", home.resolve("derby.log").toString());
    LocalOozie.start();
  }
}
