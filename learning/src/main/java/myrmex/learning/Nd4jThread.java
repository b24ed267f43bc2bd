package myrmex.learning;

import org.deeplearning4j.util.CrashReportingUtil;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/** What a thread does before and after it trains a network. */
public final class Nd4jThread {
  private Nd4jThread() {}

  /** Tasks train side by side, and networks this small are slower on several threads. */
  public static void prepare() {
    Nd4j.getEnvironment().setMaxThreads(1);
    Nd4j.getEnvironment().setMaxMasterThreads(1);
    Nd4j.factory().blas().setMaxThreads(1);
    NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
    CrashReportingUtil.crashDumpsEnabled(false);
  }

  /** Frees this thread's memory outside the heap. */
  public static void release() {
    Nd4j.getWorkspaceManager().destroyAllWorkspacesForCurrentThread();
  }
}
