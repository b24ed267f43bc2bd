package myrmex.gpu;

import java.util.List;

/** The kernel of {@link Device#AUTO}. */
record FallbackAnts(Fallback<AntKernel> either) implements AntKernel {
  @Override
  public List<Ant> run(Generation generation) throws InterruptedException {
    return either.call(kernel -> kernel.run(generation));
  }

  @Override
  public int width() {
    return either.current().width();
  }

  @Override
  public String device() {
    return either.current().device();
  }

  @Override
  public void close() {
    either.current().close();
  }
}
