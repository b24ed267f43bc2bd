package myrmex.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process's peak resident memory, which Linux shows only for as long as the process lives. */
final class PeakMemory {
  private static final Pattern HIGH_WATER_MARK = Pattern.compile("VmHWM:\\s*(\\d+) kB");
  private static final long POLL_MILLIS = 50;

  private PeakMemory() {}

  /** Waits for the process to end, and returns its peak in bytes; 0 where the system has none. */
  static long await(Process process) throws InterruptedException {
    long peak = 0;
    do {
      peak = Math.max(peak, bytesSoFar(process.pid()));
    } while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS));
    return peak;
  }

  private static long bytesSoFar(long pid) {
    try {
      Matcher line = HIGH_WATER_MARK.matcher(Files.readString(Path.of("/proc/" + pid + "/status")));
      return line.find() ? 1024 * Long.parseLong(line.group(1)) : 0;
    } catch (IOException endedOrNotLinux) {
      return 0;
    }
  }
}
