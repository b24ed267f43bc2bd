package myrmex.jobs;

import com.github.luben.zstd.Zstd;
import java.util.concurrent.Callable;
import myrmex.gpu.driver.Gpu;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.report.ConsoleTable;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.util.NativeCodeLoader;
import org.apache.hadoop.util.VersionInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The {@code doctor} command. */
@Command(
    name = "doctor",
    description = "Reports on Java, Hadoop, the GPU and the native libraries of this machine.",
    footer = {"%nExample:", "  myrmex doctor"})
final class Doctor extends Configured implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    Runtime runtime = Runtime.getRuntime();
    String framework = getConf().get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    new ConsoleTable()
        .row("Myrmex", Myrmex.version())
        .row("Java", Runtime.version() + " (" + System.getProperty("java.vendor") + ")")
        .row("platform", System.getProperty("os.name") + " on " + System.getProperty("os.arch"))
        .row("cores", runtime.availableProcessors())
        .row("heap", (runtime.maxMemory() >> 20) + " MiB")
        .row("Hadoop", VersionInfo.getVersion())
        .row(
            "engine",
            framework.equals(MRConfig.LOCAL_FRAMEWORK_NAME) ? "embedded runner" : framework)
        .row("file system", FileSystem.getDefaultUri(getConf()).toString())
        .row("libhadoop", NativeCodeLoader.isNativeCodeLoaded() ? "loaded" : "absent; not needed")
        .row("zstd", zstd())
        .row("GPU", gpu())
        .print(spec.commandLine().getOut());
    return 0;
  }

  private static String zstd() {
    try {
      Zstd.magicNumber();
      return "loaded";
    } catch (LinkageError e) {
      return "did not load, so no table can be written: " + e.getMessage();
    }
  }

  private static String gpu() {
    try {
      return "usable: " + Gpu.check();
    } catch (GpuUnavailableException e) {
      return e.getMessage() + "; ants run on the CPU";
    }
  }
}
