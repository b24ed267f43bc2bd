package myrmex.queue;

import java.io.IOException;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import myrmex.core.Curve;
import myrmex.core.TimeRange;

/** A batch system's log, which is streamed and never held. */
public interface JobLog {
  /** The times that it is limited to. */
  TimeRange range();

  /** The cores that it says the cluster has. */
  OptionalLong statedCores() throws IOException;

  /** The names of all its users and accounts, at any time. */
  Set<String> owners() throws IOException;

  /** The runs that have ended. */
  void scanEnded(Consumer<Run> sink) throws IOException;

  /** Those that go on at the end of the log, with their times up to then. */
  void scanRunning(Consumer<Run> sink) throws IOException;

  /** Those submitted in the range. */
  Unstarted unstarted() throws IOException;

  /** The running and the waiting cores: the cluster's first, and then each queue's. */
  void scanLoads(Consumer<Curve> sink) throws IOException;
}
