package myrmex.jobs.engine;

import java.io.File;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** The tokens with which a command's jobs reach the services of a cluster that uses Kerberos. */
final class DelegationTokens {
  private DelegationTokens() {}

  /**
   * Hands on the tokens of a driver that has no Kerberos ticket, such as Oozie's Java action. It
   * cannot get others, so YARN must not cancel them when the first job ends.
   */
  static void handOn(Configuration conf, Map<String, String> environment) throws IOException {
    String file = environment.get(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION);
    if (file != null && new File(file).isFile()) {
      Engine.setUnlessGiven(conf, MRJobConfig.MAPREDUCE_JOB_CREDENTIALS_BINARY, file);
    }
    if (conf.get(MRJobConfig.MAPREDUCE_JOB_CREDENTIALS_BINARY) != null
        || !UserGroupInformation.getCurrentUser().getTokens().isEmpty()) {
      Engine.setUnlessGiven(conf, MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, false);
    }
  }

  /** Hadoop by itself asks only the default file system, and those of a job's input and output. */
  static void requestFor(Collection<Path> paths, Configuration conf) throws IOException {
    Set<String> servers =
        new LinkedHashSet<>(conf.getTrimmedStringCollection(MRJobConfig.JOB_NAMENODES));
    for (Path path : paths) {
      servers.add(path.getFileSystem(conf).getUri().toString());
    }
    conf.setStrings(MRJobConfig.JOB_NAMENODES, servers.toArray(String[]::new));
  }

  /**
   * A copy for one job. Plain copies share their tokens, so a job would reuse those that YARN
   * cancelled at the end of the one before it.
   */
  static JobConf unsharedCopy(JobConf conf) {
    JobConf copy = new JobConf(conf);
    copy.setCredentials(new Credentials(conf.getCredentials()));
    return copy;
  }
}
