package myrmex.gpu.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jcuda.CudaException;

/** Runs one input on the stand-in after a change to a module's PTX, to see which fault it finds. */
public record MutatedPtx<I>(String module, Function<GpuContext, Backend<I, ?>> launcher, I input) {
  public static final String NO_FAULT = "no fault";

  private static final Pattern BARRIER = Pattern.compile("bar\\.warp\\.sync[^;]*;");

  public String fault(UnaryOperator<String> mutation) throws IOException, InterruptedException {
    StandIn.load();
    return run(mutation);
  }

  /** Not each deletion is a fault: where two barriers follow each other, one is enough. */
  public void assertThatADeletedBarrierIsARace() throws IOException, InterruptedException {
    StandIn.load();
    List<String> faults = new ArrayList<>();
    for (MatchResult barrier : BARRIER.matcher(GpuContext.shippedPtx(module)).results().toList()) {
      faults.add(run(ptx -> ptx.substring(0, barrier.start()) + ptx.substring(barrier.end())));
    }
    faults.removeIf(NO_FAULT::equals);
    assertThat(faults).hasSizeGreaterThan(3).allMatch(fault -> fault.startsWith("race of "));
  }

  private String run(UnaryOperator<String> mutation) throws InterruptedException {
    GpuContext context =
        new GpuContext(
            Gpu.find(0),
            name ->
                name.equals(module)
                    ? mutation.apply(GpuContext.shippedPtx(name))
                    : GpuContext.shippedPtx(name));
    try (Backend<I, ?> backend = launcher.apply(context)) {
      backend.run(input);
      return NO_FAULT;
    } catch (CudaException e) {
      return StandIn.lastFault();
    }
  }
}
