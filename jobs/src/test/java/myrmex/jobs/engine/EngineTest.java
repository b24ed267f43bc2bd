package myrmex.jobs.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EngineTest {
  private static final String FAULT = "test.fault";

  private enum Fault {
    NONE,
    BAD_INPUT,
    DISK,
    HEAP,
    IN_REDUCER
  }

  enum Shuffle {
    IN_MEMORY(1 << 20),
    HADOOP_AFTER_AN_OVERFLOW(60),
    HADOOP(0);

    final long limitBytes;

    Shuffle(long limitBytes) {
      this.limitBytes = limitBytes;
    }
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void eachNumberedTaskRunsOnceAndLeavesNoMarkerOrChecksum(Shuffle shuffle) throws Exception {
    run(Fault.NONE, shuffle);

    assertThat(folder.resolve("out").toFile().list()).containsExactly("part-r-00000");
    assertThat(folder.resolve("out/part-r-00000")).hasContent("0\n1\n2\n");
  }

  @ParameterizedTest
  @EnumSource
  void badInputInATaskIsBadInputInTheDriver(Shuffle shuffle) {
    assertThatThrownBy(() -> run(Fault.BAD_INPUT, shuffle))
        .isInstanceOf(BadInputException.class)
        .hasMessage("shard 2 is cut off.");
  }

  @ParameterizedTest
  @EnumSource
  void aMappersRootCauseReachesTheDriver(Shuffle shuffle) {
    assertThatThrownBy(() -> run(Fault.DISK, shuffle))
        .isInstanceOf(IOException.class)
        .hasMessage("the job \"myrmex count\" failed: No space left on device");
  }

  @ParameterizedTest
  @EnumSource
  void aReducersCauseReachesTheDriver(Shuffle shuffle) {
    assertThatThrownBy(() -> run(Fault.IN_REDUCER, shuffle))
        .isInstanceOf(IOException.class)
        .hasMessageEndingWith("failed: java.lang.IllegalStateException: the sums differ");
  }

  @ParameterizedTest
  @EnumSource
  void aTaskOutOfMemoryIsThisProcessOutOfMemory(Shuffle shuffle) {
    assertThatThrownBy(() -> run(Fault.HEAP, shuffle))
        .isInstanceOf(OutOfMemoryError.class)
        .hasMessage("Java heap space");
  }

  @Test
  void hadoopsDefaultsAreReplacedInACopyAndTheScratchFolderIsDeleted() throws IOException {
    Configuration given = new Configuration();
    Path scratch;
    try (Engine engine = engine(given)) {
      scratch = Path.of(engine.conf().get("hadoop.tmp.dir"));
      assertThat(scratch).isDirectory();
      assertThat(engine.embeddedSlots()).isEqualTo(Runtime.getRuntime().availableProcessors());
      assertThat(engine.conf().getFloat(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 1))
          .isLessThan(MRJobConfig.DEFAULT_SHUFFLE_INPUT_BUFFER_PERCENT);
    }
    assertThat(scratch).doesNotExist();
    assertThat(given.get(LocalJobRunner.LOCAL_MAX_MAPS)).isNull();
  }

  @Test
  void usersSettingsStayEvenWhenTheyEqualHadoopsDefault() throws IOException {
    Configuration given = new JobConf();
    String hadoopDefault = given.get(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT);
    given.set(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, hadoopDefault, "from command line");
    Path file =
        Files.writeString(
            folder.resolve("team-default.xml"),
            """
            <configuration>
              <property><name>mapreduce.local.map.tasks.maximum</name><value>777</value></property>
            </configuration>
            """);
    given.addResource(new org.apache.hadoop.fs.Path(file.toUri()));

    try (Engine engine = engine(given)) {
      assertThat(engine.conf().get(MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT))
          .isEqualTo(hadoopDefault);
      assertThat(engine.embeddedSlots()).isEqualTo(777);
    }
  }

  @Test
  void onAClusterTheJobJarComesFirstUnlessSomebodyHasSaidOtherwise() throws IOException {
    Configuration given = new Configuration();
    given.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    try (Engine engine = engine(given)) {
      assertThat(engine.isEmbedded()).isFalse();
      assertThat(engine.conf().get("fs.file.impl")).isNull();
      assertThat(engine.conf().get(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST))
          .isEqualTo("true");
    }
    given.setBoolean(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, false);
    try (Engine engine = engine(given)) {
      assertThat(engine.conf().get(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST))
          .isEqualTo("false");
    }
  }

  @Test
  void smallBuffersReplaceTheEmbeddedRunnersButNotAUsersSmallerOne() throws IOException {
    try (Engine engine = engine(new Configuration())) {
      Configuration conf = engine.newJob("tally").getConfiguration();
      assertThat(conf.getInt(MRJobConfig.IO_SORT_MB, 0)).isGreaterThan(2);
      Engine.useSmallBuffers(conf);
      assertThat(conf.getInt(MRJobConfig.IO_SORT_MB, 0)).isEqualTo(2);

      conf.setInt(MRJobConfig.IO_SORT_MB, 1);
      Engine.useSmallBuffers(conf);
      assertThat(conf.getInt(MRJobConfig.IO_SORT_MB, 0)).isEqualTo(1);
    }
  }

  private static Engine engine(Configuration given) throws IOException {
    return new Engine(given, new PrintWriter(Writer.nullWriter()));
  }

  private void run(Fault fault, Shuffle shuffle) throws IOException, InterruptedException {
    try (Engine engine = engine(new Configuration())) {
      Job job = engine.newJob("count");
      job.getConfiguration().setEnum(FAULT, fault);
      job.getConfiguration().setLong(Engine.MEMORY_SHUFFLE_BYTES, shuffle.limitBytes);
      NumberedTasks.configure(job, 3);
      job.setMapperClass(FaultyMapper.class);
      job.setReducerClass(FaultyReducer.class);
      job.setOutputKeyClass(IntWritable.class);
      job.setOutputValueClass(NullWritable.class);
      FileOutputFormat.setOutputPath(
          job, new org.apache.hadoop.fs.Path(folder.resolve("out").toUri()));
      engine.run(job);
    }
  }

  static final class FaultyMapper
      extends Mapper<IntWritable, NullWritable, IntWritable, NullWritable> {
    @Override
    protected void map(IntWritable task, NullWritable none, Context context)
        throws IOException, InterruptedException {
      switch (task.get() == 2
          ? context.getConfiguration().getEnum(FAULT, Fault.NONE)
          : Fault.NONE) {
        case BAD_INPUT -> throw new BadInputException("shard 2 is cut off.");
        case DISK -> throw new IOException("spill", new IOException("No space left on device"));
        case HEAP -> throw new OutOfMemoryError("Java heap space");
        case NONE, IN_REDUCER -> context.write(task, none);
      }
    }
  }

  static final class FaultyReducer
      extends Reducer<IntWritable, NullWritable, IntWritable, NullWritable> {
    @Override
    protected void setup(
        Reducer<IntWritable, NullWritable, IntWritable, NullWritable>.Context context) {
      if (context.getConfiguration().getEnum(FAULT, Fault.NONE) == Fault.IN_REDUCER) {
        throw new IllegalStateException("the sums differ");
      }
    }
  }
}
