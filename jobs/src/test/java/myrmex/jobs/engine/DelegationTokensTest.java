package myrmex.jobs.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DelegationTokensTest {
  private static final Text ALIAS = new Text("archive");

  /** No task is asked: Hadoop's local runner may start one before it sets the job's credentials. */
  @Test
  void aSecretInTheDriversTokenFileIsSubmittedWithTheJob(@TempDir java.nio.file.Path folder)
      throws Exception {
    Configuration conf = new JobConf();
    conf.setBoolean(EngineTasks.ALWAYS_JOBS, true);
    Credentials given = new Credentials();
    given.addSecretKey(ALIAS, "sesame".getBytes(UTF_8));
    java.nio.file.Path file = folder.resolve("container_tokens");
    given.writeTokenStorageFile(new Path(file.toUri()), conf);

    DelegationTokens.handOn(
        conf, Map.of(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION, file.toString()));
    try (Engine engine = engine(conf)) {
      Job job = engine.newJob("secret");
      NumberedTasks.configure(job, 1);
      job.setNumReduceTasks(0);
      FileOutputFormat.setOutputPath(job, new Path(folder.resolve("out").toUri()));
      engine.run(job);

      assertThat(job.getCredentials().getSecretKey(ALIAS)).asString(UTF_8).isEqualTo("sesame");
    }
    assertThat(conf.get(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN)).isEqualTo("false");
  }

  @Test
  void aDriverWithoutTokensLetsYarnCancelThoseOfEachJob() throws IOException {
    Configuration conf = new JobConf();

    DelegationTokens.handOn(conf, Map.of());

    assertThat(conf.getBoolean(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, true)).isTrue();
  }

  @Test
  void aJobHasTheCallersTokensButNotThoseOfTheJobBeforeIt() throws IOException {
    JobConf conf = new JobConf();
    Token<?> callers = new Token<>();
    conf.getCredentials().addToken(ALIAS, callers);
    try (Engine engine = engine(conf)) {
      engine.newJob("first").getCredentials().addToken(new Text("name node"), new Token<>());

      assertThat(engine.newJob("second").getCredentials().getTokenMap()).containsOnlyKeys(ALIAS);
    }
  }

  @Test
  void aJobAsksEveryFileSystemOfTheCommandForTokens() throws IOException {
    Configuration conf = new Configuration();
    conf.set("fs.archive.impl", Archive.class.getName());
    try (Engine engine = engine(conf)) {
      engine.grantAccessTo(List.of(new Path("archive://old/a"), new Path("archive://old/b")));

      assertThat(engine.newJob("round").getConfiguration().getStrings(MRJobConfig.JOB_NAMENODES))
          .containsExactly("file:///", "archive://old");
    }
  }

  private static Engine engine(Configuration given) throws IOException {
    return new Engine(given, new PrintWriter(Writer.nullWriter()));
  }

  static final class Archive extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("archive://old");
    }
  }
}
