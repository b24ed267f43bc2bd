package myrmex.yarn;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** {@code hadoop jar myrmex-job.jar} without a cluster. */
@ExtendWith(Shared.class)
class EmbeddedJarIT {
  /** With no other zstd-jni in sight the cluster's classes stay first, so this tests relocation. */
  @Test
  void relocatedLibrariesWorkBehindTheClustersOwn(Reference reference, @TempDir Path folder)
      throws Exception {
    Path out = folder.resolve("result");

    Command.hadoopJar(Build.hadoopBehindOldLibraries())
        .with(Reference.RUN)
        .with("--input", reference.trace(), "--fleet", Reference.FLEET, "--out", out)
        .run()
        .assertSucceeded();

    reference.assertSameResult(out);
  }

  @Test
  void theOldestHadoopsEmbeddedRunnerGivesTheSameTraceAndResult(
      Reference reference, @TempDir Path folder) throws Exception {
    Command oldest = Command.hadoopJar(Build.oldestHadoop());
    Path trace = folder.resolve("trace");
    Path out = folder.resolve("result");

    oldest.with(Reference.GENERATE).with("--out", trace).run().assertSucceeded();
    oldest
        .with(Reference.RUN)
        .with("--input", trace, "--fleet", Reference.FLEET, "--out", out)
        .run()
        .assertSucceeded();

    reference.assertSameTrace(trace);
    reference.assertSameResult(out);
  }
}
