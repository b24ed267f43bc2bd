package myrmex.jobs.engine;

import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.regex.Pattern;
import myrmex.gpu.driver.GpuUnavailableException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Where one command's MapReduce jobs run: on the configured cluster, or else in this process. There
 * a job is an {@link InMemoryRun} if it fits, and goes to Hadoop's local runner if not.
 */
public final class Engine implements Closeable {
  /** Without a cluster, a job whose map output is within this size is shuffled in memory. */
  public static final String MEMORY_SHUFFLE_BYTES = "myrmex.shuffle.memory-bytes";

  private static final int MIB = 1 << 20;
  private static final long LARGEST_MEMORY_SHUFFLE_BYTES = 512L * MIB;
  private static final int LARGEST_SORT_BUFFER_MIB = 100;
  private static final int SMALL_SORT_BUFFER_MIB = 2;
  private static final long SMALL_SHUFFLE_BYTES = 64L * MIB;
  private static final Pattern HADOOP_DEFAULTS =
      Pattern.compile("(core|hdfs|mapred|yarn)-default\\.xml");

  /** Hadoop 3.3's application master does not start on Java 17 without it. */
  private static final String OPEN_JAVA_LANG = "--add-opens=java.base/java.lang=ALL-UNNAMED";

  private final JobConf conf;
  private final PrintWriter progress;
  private final Path scratch;

  /** An engine for a copy of {@code given}. Whatever the user has set in it is left as it is. */
  public Engine(Configuration given, PrintWriter progress) throws IOException {
    loadFileSystems();
    this.conf = new JobConf(given);
    this.progress = progress;
    this.scratch = Files.createTempDirectory("myrmex-");
    if (isEmbedded()) {
      tuneEmbeddedRunner();
    } else {
      // For the libraries that cannot be relocated: see JobJarLoader.
      setUnlessGiven(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, true);
      conf.set(
          MRJobConfig.MR_AM_COMMAND_OPTS,
          conf.get(MRJobConfig.MR_AM_COMMAND_OPTS, "") + " " + OPEN_JAVA_LANG);
      DelegationTokens.handOn(conf, System.getenv());
    }
  }

  /**
   * Several of Hadoop's classes parse all files of defaults anew when they are initialised. Before
   * {@link JobConf} has added its own, that is one file rather than six.
   */
  private static void loadFileSystems() throws IOException {
    try {
      Class.forName("org.apache.hadoop.fs.statistics.impl.IOStatisticsContextIntegration");
    } catch (ClassNotFoundException beforeHadoop335) {
      // Then nothing will initialise it later, either.
    }
    FileSystem.getFileSystemClass("file", null);
  }

  public Configuration conf() {
    return conf;
  }

  /** Lets the tasks of later jobs open these paths, on whichever file systems they are. */
  public void grantAccessTo(Collection<org.apache.hadoop.fs.Path> paths) throws IOException {
    DelegationTokens.requestFor(paths, conf);
  }

  /**
   * Divides this machine's cores among the embedded map tasks of a job, which may all have to run
   * at once.
   */
  public void shareCores(Configuration job, int tasks, boolean atOnce) {
    setUnlessGiven(job, MRJobConfig.MAP_CPU_VCORES, (embeddedSlots() - 1) / tasks + 1);
    if (atOnce) {
      job.setInt(LocalJobRunner.LOCAL_MAX_MAPS, tasks);
    }
  }

  /** An embedded task's share of the cores, unless the user has set its virtual cores. */
  int coresOfTask(int share) {
    return isGiven(conf, MRJobConfig.MAP_CPU_VCORES)
        ? conf.getInt(MRJobConfig.MAP_CPU_VCORES, share)
        : share;
  }

  JobProgress progressOf(String name) {
    return new JobProgress("myrmex " + name, progress);
  }

  public boolean isEmbedded() {
    return MRConfig.LOCAL_FRAMEWORK_NAME.equals(conf.get(MRConfig.FRAMEWORK_NAME));
  }

  /** How many map tasks the embedded runner runs at once. */
  public int embeddedSlots() {
    return conf.getInt(LocalJobRunner.LOCAL_MAX_MAPS, 1);
  }

  /** A job with its own copy of the configuration, and Myrmex's jar when that has to travel. */
  public Job newJob(String name) throws IOException {
    Job job = Job.getInstance(DelegationTokens.unsharedCopy(conf), "myrmex " + name);
    if (!isEmbedded()) {
      job.setJarByClass(Engine.class);
    }
    // A folder's _SUCCESS is written once, by the command, after everything else.
    job.getConfiguration().setBoolean("mapreduce.fileoutputcommitter.marksuccessfuljobs", false);
    return job;
  }

  /**
   * Runs a job to its end.
   *
   * @throws myrmex.core.BadInputException if a task threw one
   * @throws IOException with the task's own cause, if the job failed in any other way
   */
  public void run(Job job) throws IOException, InterruptedException {
    JobProgress report = new JobProgress(job.getJobName(), progress);
    try {
      long limitBytes = memoryShuffleBytes(job.getConfiguration());
      if (limitBytes > 0 && new InMemoryRun<>(job, report).tryWithin(limitBytes)) {
        return;
      }
      Heartbeat.configure(job);
      if (isEmbedded()) {
        EmbeddedRun.runToEnd(job, report);
      } else {
        YarnRun.runToEnd(job, report);
      }
    } catch (ClassNotFoundException e) {
      throw new IOException("a class of " + job.getJobName() + " is missing: " + e.getMessage(), e);
    }
  }

  /** 0 if the job must be submitted to Hadoop. */
  private long memoryShuffleBytes(Configuration job) {
    long usual = Math.min(LARGEST_MEMORY_SHUFFLE_BYTES, Runtime.getRuntime().maxMemory() / 3);
    return isEmbedded() && !job.getBoolean(EngineTasks.ALWAYS_JOBS, false)
        ? job.getLongBytes(MEMORY_SHUFFLE_BYTES, usual)
        : 0;
  }

  /**
   * For a job with little map output. Every map task takes a whole sort buffer, however little it
   * writes, so large ones make the heap grow with the number of tasks.
   */
  public static void useSmallBuffers(Configuration conf) {
    conf.setInt(
        MRJobConfig.IO_SORT_MB,
        Math.min(
            SMALL_SORT_BUFFER_MIB, conf.getInt(MRJobConfig.IO_SORT_MB, SMALL_SORT_BUFFER_MIB)));
    setUnlessGiven(conf, MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, SMALL_SHUFFLE_BYTES);
  }

  /** The cause is not chained, so that this message is the one that reaches the user. */
  public static IOException gpuDemanded(GpuUnavailableException e) {
    return new IOException(
        "--device gpu cannot be had: "
            + e.getMessage()
            + ". Use --device auto to fall back to the CPU.");
  }

  private void tuneEmbeddedRunner() {
    int cores = Runtime.getRuntime().availableProcessors();
    setUnlessGiven(LocalJobRunner.LOCAL_MAX_MAPS, cores);
    setUnlessGiven(LocalJobRunner.LOCAL_MAX_REDUCES, cores);
    // All tasks share one heap, and each of them assumes that it is alone.
    int slots = Math.max(1, embeddedSlots());
    long sortMib = Runtime.getRuntime().maxMemory() / MIB / 8 / slots;
    setUnlessGiven(MRJobConfig.IO_SORT_MB, Math.max(1, Math.min(LARGEST_SORT_BUFFER_MIB, sortMib)));
    setUnlessGiven(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 0.3 / slots);
    setUnlessGiven("hadoop.tmp.dir", scratch);
    setUnlessGiven("mapreduce.jobtracker.staging.root.dir", scratch.resolve("staging").toUri());
    usePlainLocalFiles(conf);
  }

  /** See {@link PlainLocalFileSystem}. */
  public static void usePlainLocalFiles(Configuration conf) {
    setUnlessGiven(conf, "fs.file.impl", PlainLocalFileSystem.class.getName());
    setUnlessGiven(conf, "fs.file.impl.disable.cache", true);
  }

  private void setUnlessGiven(String key, Object value) {
    setUnlessGiven(conf, key, value);
  }

  /** Replaces one of Hadoop's defaults, but nothing that the user or the site has set. */
  public static void setUnlessGiven(Configuration conf, String key, Object value) {
    if (!isGiven(conf, key)) {
      conf.set(key, value.toString());
    }
  }

  private static boolean isGiven(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources != null && !HADOOP_DEFAULTS.matcher(sources[sources.length - 1]).matches();
  }

  @Override
  public void close() {
    FileUtil.fullyDelete(scratch.toFile());
  }
}
