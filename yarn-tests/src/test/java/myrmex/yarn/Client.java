package myrmex.yarn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;

/**
 * One test's commands on a cluster, and their jobs, which a tag tells from those of other tests.
 */
final class Client {
  /** Gives each task a container. Otherwise those of a small job run in its application master. */
  static final String OWN_CONTAINERS = "-D" + MRJobConfig.JOB_UBERTASK_ENABLE + "=false";

  private final MiniCluster cluster;
  private final String tag = UUID.randomUUID().toString();

  Client(MiniCluster cluster) {
    this.cluster = cluster;
  }

  /** {@code hadoop jar myrmex-job.jar}, which unpacks the jar, and uploads it for each job. */
  Command hadoopJar() {
    return pointedAtCluster(
        Command.hadoopJar(cluster.classPath()).withJvmOption(cluster.archive()));
  }

  /**
   * The same jar, several seconds quicker: the driver has it unpacked already, and the nodes have
   * it in their cache.
   */
  Command myrmex() throws IOException {
    return myrmexWith(List.of());
  }

  /** The same, with more classes for the driver and every container. */
  Command myrmexWith(List<Path> classes) throws IOException {
    return pointedAtCluster(cluster.installedJar(cluster.archivedJars(), classes))
        .withJvmOption(cluster.archive())
        .with(
            classes.stream()
                .map(folder -> "-D" + MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH + "=" + folder)
                .toList());
  }

  /** {@link #hadoopJar} with the oldest Hadoop's jars in the driver and every container. */
  Command oldestHadoopJar() throws IOException {
    return onOldestHadoop(Command.hadoopJar(Build.oldestHadoop()));
  }

  /** {@link #myrmex} with the oldest Hadoop's jars in the driver and every container. */
  Command oldestMyrmex() throws IOException {
    return onOldestHadoop(cluster.installedJar(Build.oldestHadoop(), List.of()));
  }

  private Command onOldestHadoop(Command driver) throws IOException {
    String jars = Build.join(",", Build.oldestHadoop());
    return pointedAtCluster(driver)
        .with("-D", YarnConfiguration.YARN_APPLICATION_CLASSPATH + "=" + jars)
        .with(MiniCluster.containerOptions(Command.QUICK_START));
  }

  private Command pointedAtCluster(Command driver) {
    return driver.with(cluster.genericOptions(), "-D", MRJobConfig.JOB_TAGS + "=" + tag);
  }

  /** How many jobs YARN has been given so far. */
  long applications() {
    return ownApplications().count();
  }

  /** The job that YARN was given last. */
  RMApp lastApplication() {
    return ownApplications().max(Comparator.comparing(RMApp::getApplicationId)).orElseThrow();
  }

  /** The running tasks of that job. An application's first container is its master. */
  List<Container> tasks() {
    if (applications() == 0) {
      return List.of();
    }
    ApplicationId last = lastApplication().getApplicationId();
    return cluster.nodes().stream()
        .flatMap(node -> node.getNMContext().getContainers().values().stream())
        .filter(Container::isRunning)
        .filter(task -> task.getContainerId().getContainerId() > 1)
        .filter(
            task -> task.getContainerId().getApplicationAttemptId().getApplicationId().equals(last))
        .toList();
  }

  private Stream<RMApp> ownApplications() {
    return cluster.yarn().getResourceManager().getRMContext().getRMApps().values().stream()
        .filter(application -> application.getApplicationTags().contains(tag));
  }
}
