package myrmex.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.util.RunJar;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;

/**
 * HDFS and YARN in this process, as an unkind cluster has them: old libraries come first on the
 * class path of clients and containers, and the job history server is down.
 */
final class MiniCluster implements AutoCloseable {
  private static final int HEARTBEAT_MILLIS = 200;

  private static final List<String> JVM_OPTIONS =
      List.of(
          MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS,
          MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS,
          MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS);
  private static final String INSTALLED_JAR = "/installed/myrmex-job.jar";

  private final Path folder;
  private final int nodes;
  private final ClassArchive archive;
  private final MiniDFSCluster dfs;
  private final MiniMRYarnCluster yarn;

  /** Holds a port on which nothing listens. */
  private final Socket historyServer = new Socket();

  /** With so many NodeManagers, and as many DataNodes. */
  MiniCluster(Path folder, int nodes) throws IOException, InterruptedException {
    this.yarn = new MiniMRYarnCluster(folder.getFileName().toString(), nodes);
    this.folder = folder;
    this.nodes = nodes;
    List<Path> jars = new ArrayList<>(Build.hadoopBehindOldLibraries());
    jars.add(0, HeadlessMaster.writeJar(folder.resolve("headless-master.jar")));
    this.archive = new ClassArchive(Files.createDirectory(folder.resolve("archive")), jars);
    historyServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    // Oozie acts for the user who submits.
    for (String what : List.of("hosts", "groups")) {
      conf.set("hadoop.proxyuser." + System.getProperty("user.name") + "." + what, "*");
    }
    // These two would otherwise wake a hundred times a second.
    conf.setInt("dfs.namenode.block.deletion.unlock.interval.ms", 1000);
    conf.setBoolean("yarn.scheduler.capacity.schedule-asynchronously.enable", false);
    dfs =
        new MiniDFSCluster.Builder(conf, folder.resolve("dfs").toFile())
            .numDataNodes(nodes)
            .build();
    FileSystem.setDefaultUri(conf, dfs.getURI());
    conf.setBoolean(MiniMRYarnCluster.MR_HISTORY_MINICLUSTER_ENABLED, false);
    conf.setInt(
        YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, 65_536); // So that no test waits for room.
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
    // Containers must use the same BLAS kernels as this process, or weights differ by rounding.
    conf.set(
        YarnConfiguration.NM_ENV_WHITELIST,
        YarnConfiguration.DEFAULT_NM_ENV_WHITELIST + ",OPENBLAS_CORETYPE,OPENBLAS_L2_SIZE");
    if (nodes > 1) {
      conf.setInt(YarnConfiguration.RM_NM_EXPIRY_INTERVAL_MS, 20_000);
    }
    yarn.init(conf);
    yarn.start();
    writeSiteFile();
    upload(Build.JOB_JAR, INSTALLED_JAR);
    RunJar.unJar(Build.JOB_JAR.toFile(), folder.resolve("unpacked").toFile(), RunJar.MATCH_ANY);
    archiveClassesOfOneJob();
  }

  private void archiveClassesOfOneJob() throws IOException, InterruptedException {
    installedJar(archive.jars(), List.of())
        .withJvmOption(archive.recordInto("driver"))
        .with(genericOptions(), Client.OWN_CONTAINERS)
        // The container's shell puts its process id in place of $$.
        .with(containerOptions(quickStartWith(archive.recordInto("$$"))))
        .with(Command.words("generate --format swf --rows 100 --out /first-job"))
        .run()
        .assertSucceeded();
    archive.write();
  }

  /** The archive's jars come first. YARN's own class path follows, with the job jar at its head. */
  private String quickStartWith(String option) {
    return "%s %s -cp %s:$CLASSPATH"
        .formatted(Command.QUICK_START, option, Build.join(":", archive.jars()));
  }

  /** The generic options that give every container these JVM options, in place of the site's. */
  static List<String> containerOptions(String jvmOptions) {
    return JVM_OPTIONS.stream().map(key -> "-D" + key + "=" + jvmOptions).toList();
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
    site.set(YarnConfiguration.YARN_APPLICATION_CLASSPATH, Build.join(",", classPath()));
    site.set(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, "$HADOOP_CONF_DIR");
    site.setInt(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, HEARTBEAT_MILLIS);
    // So that no driver outlives an interrupted build for long.
    site.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 60_000);
    site.setInt(YarnConfiguration.CLIENT_NM_CONNECT_MAX_WAIT_MS, 20_000);
    JVM_OPTIONS.forEach(key -> site.set(key, quickStartWith(archive.use())));
    site.setBoolean(MRJobConfig.MAP_SPECULATIVE, false);
    site.setBoolean(MRJobConfig.REDUCE_SPECULATIVE, false);
    // A small job runs in its application master, which must then be as large as any task.
    site.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, true);
    site.setInt(MRJobConfig.JOB_UBERTASK_MAXMAPS, 100);
    site.setInt(MRJobConfig.MR_AM_VMEM_MB, 2048);
    site.set(MRJobConfig.MR_AM_ENV + ".OMP_NUM_THREADS", "1");
    try (OutputStream out = Files.newOutputStream(siteFile())) {
      site.writeXml(out);
    }
  }

  Path siteFile() {
    return folder.resolve("site.xml");
  }

  /** The cluster's own jars, an old zstd-jni among them. */
  List<Path> classPath() {
    return Stream.concat(archive.jars().stream(), Stream.of(Build.OLD_ZSTD)).toList();
  }

  List<Path> archivedJars() {
    return archive.jars();
  }

  /** The JVM option that speeds up a class path that starts with {@link #archivedJars}. */
  String archive() {
    return archive.use();
  }

  /**
   * A driver on the unpacked job jar. It finds no jar to upload, so its jobs take the one on HDFS,
   * which a node fetches only once because it is public.
   */
  Command installedJar(List<Path> hadoop, List<Path> more) throws IOException {
    Path unpacked = folder.resolve("unpacked");
    return Command.myrmex(
            Stream.of(hadoop, List.of(unpacked), Build.filesIn(unpacked.resolve("lib")), more)
                .flatMap(List::stream)
                .toList())
        .with("-D", MRJobConfig.JAR + "=" + dfs.getURI() + INSTALLED_JAR)
        .with("-D", MRJobConfig.JOBJAR_VISIBILITY + "=true");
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

  /** The folder has only working files, and no sign of success. */
  void assertLooksUnfinished(String remote) throws IOException {
    assertThat(dfs.getFileSystem().listStatus(new org.apache.hadoop.fs.Path(remote)))
        .extracting(entry -> entry.getPath().getName())
        .allMatch(name -> name.startsWith("_"))
        .doesNotContain("_SUCCESS");
  }

  List<NodeManager> nodes() {
    return IntStream.range(0, nodes).mapToObj(yarn::getNodeManager).toList();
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
