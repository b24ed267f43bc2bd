package myrmex.yarn;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;

/**
 * HDFS and YARN in this process, as an unkind cluster has them: old libraries come first on the
 * class path of clients and containers, and the job history server is down.
 */
final class MiniCluster implements AutoCloseable {
  private static final int HEARTBEAT_MILLIS = 100;

  private final Path folder;
  private final int nodes;
  private final List<Path> classPath = Build.hadoopBehindOldLibraries();
  private final MiniDFSCluster dfs;
  private final MiniMRYarnCluster yarn;

  /** Holds a port on which nothing listens. */
  private final Socket historyServer = new Socket();

  /** With so many NodeManagers, and as many DataNodes. */
  MiniCluster(Path folder, int nodes) throws IOException {
    this.yarn = new MiniMRYarnCluster(folder.getFileName().toString(), nodes);
    this.folder = folder;
    this.nodes = nodes;
    historyServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    // Oozie acts for the user who submits.
    for (String what : List.of("hosts", "groups")) {
      conf.set("hadoop.proxyuser." + System.getProperty("user.name") + "." + what, "*");
    }
    dfs =
        new MiniDFSCluster.Builder(conf, folder.resolve("dfs").toFile())
            .numDataNodes(nodes)
            .build();
    FileSystem.setDefaultUri(conf, dfs.getURI());
    conf.setBoolean(MiniMRYarnCluster.MR_HISTORY_MINICLUSTER_ENABLED, false);
    conf.setInt(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, 8192);
    conf.setInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, HEARTBEAT_MILLIS);
    // As on a real cluster, a container that uses more memory than it asked for is killed.
    conf.setBoolean(YarnConfiguration.YARN_MINICLUSTER_CONTROL_RESOURCE_MONITORING, true);
    conf.setBoolean(MRConfig.MAPREDUCE_MINICLUSTER_CONTROL_RESOURCE_MONITORING, true);
    conf.setBoolean(
        YarnConfiguration.NM_MEMORY_RESOURCE_ENFORCED, false); // By polling, not cgroups.
    conf.setBoolean(YarnConfiguration.NM_VMEM_CHECK_ENABLED, false);
    conf.setInt(YarnConfiguration.NM_CONTAINER_MON_INTERVAL_MS, 500);
    conf.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 64);
    conf.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    // An application master lingers after its job, and would hold up the next one.
    conf.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
    if (nodes > 1) {
      conf.setInt(YarnConfiguration.RM_NM_EXPIRY_INTERVAL_MS, 20_000);
    }
    yarn.init(conf);
    yarn.start();
    writeSiteFile();
  }

  /** Only what a real site would set: the minicluster's own settings must not reach Myrmex. */
  private void writeSiteFile() throws IOException {
    Configuration site = new Configuration(false);
    site.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    for (String key :
        List.of(YarnConfiguration.RM_ADDRESS, YarnConfiguration.RM_SCHEDULER_ADDRESS)) {
      site.set(key, yarn.getConfig().get(key));
    }
    site.set(JHAdminConfig.MR_HISTORY_ADDRESS, "localhost:" + historyServer.getLocalPort());
    site.set(YarnConfiguration.YARN_APPLICATION_CLASSPATH, commaSeparated(classPath));
    site.set(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, "$HADOOP_CONF_DIR");
    site.setInt(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, HEARTBEAT_MILLIS);
    // So that no driver outlives an interrupted build for long.
    site.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 60_000);
    site.setInt(YarnConfiguration.CLIENT_NM_CONNECT_MAX_WAIT_MS, 20_000);
    String quickStart = String.join(" ", Command.QUICK_START);
    site.set(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, quickStart);
    site.set(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, quickStart);
    site.set(MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS, quickStart);
    try (OutputStream out = Files.newOutputStream(siteFile())) {
      site.writeXml(out);
    }
  }

  Path siteFile() {
    return folder.resolve("site.xml");
  }

  /** {@code hadoop jar myrmex-job.jar}, as yet without {@link #genericOptions()}. */
  Command hadoopJar() {
    return Command.hadoopJar(classPath);
  }

  /** The same, with a folder of more classes for the driver and every container. */
  Command hadoopJarWith(Path classes) {
    return Command.hadoopJar(Stream.concat(classPath.stream(), Stream.of(classes)).toList())
        .with("-D", MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH + "=" + classes);
  }

  /**
   * The same, with the oldest Hadoop's jars in the driver, the application master and the tasks.
   */
  Command oldestHadoopJar() throws IOException {
    List<Path> oldest = Build.oldestHadoop();
    return Command.hadoopJar(oldest)
        .with("-D", YarnConfiguration.YARN_APPLICATION_CLASSPATH + "=" + commaSeparated(oldest));
  }

  private static String commaSeparated(List<Path> jars) {
    return jars.stream().map(Path::toString).collect(Collectors.joining(","));
  }

  /** One of this test, on which nothing listens. */
  int deadPort() {
    return historyServer.getLocalPort();
  }

  MiniDFSCluster dfs() {
    return dfs;
  }

  MiniMRYarnCluster yarn() {
    return yarn;
  }

  /** The options that point a command at this cluster. */
  List<String> genericOptions() {
    return List.of("-conf", siteFile().toString(), "-fs", dfs.getURI().toString());
  }

  void upload(Path local, String remote) throws IOException {
    dfs.getFileSystem().copyFromLocalFile(hadoopPath(local), new org.apache.hadoop.fs.Path(remote));
  }

  Path download(String remote) throws IOException {
    Path local = Files.createTempDirectory(folder, "download").resolve("copy");
    dfs.getFileSystem()
        .copyToLocalFile(false, new org.apache.hadoop.fs.Path(remote), hadoopPath(local), true);
    return local;
  }

  boolean exists(String remote) throws IOException {
    return dfs.getFileSystem().exists(new org.apache.hadoop.fs.Path(remote));
  }

  /** How many jobs YARN has been given so far. */
  int applications() {
    return yarn.getResourceManager().getRMContext().getRMApps().size();
  }

  /** The job that YARN was given last. */
  RMApp lastApplication() {
    Map<ApplicationId, RMApp> all = yarn.getResourceManager().getRMContext().getRMApps();
    return all.get(Collections.max(all.keySet()));
  }

  /** The running tasks of that job. An application's first container is its master. */
  List<Container> tasks() {
    ApplicationId application = lastApplication().getApplicationId();
    return IntStream.range(0, nodes)
        .mapToObj(yarn::getNodeManager)
        .flatMap(node -> node.getNMContext().getContainers().values().stream())
        .filter(Container::isRunning)
        .filter(task -> task.getContainerId().getContainerId() > 1)
        .filter(
            task ->
                task.getContainerId()
                    .getApplicationAttemptId()
                    .getApplicationId()
                    .equals(application))
        .toList();
  }

  private static org.apache.hadoop.fs.Path hadoopPath(Path local) {
    return new org.apache.hadoop.fs.Path(local.toUri());
  }

  @Override
  public void close() throws IOException {
    try (historyServer;
        dfs) {
      yarn.stop();
    }
  }
}
