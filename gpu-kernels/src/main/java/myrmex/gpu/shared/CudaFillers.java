package myrmex.gpu.shared;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import jcuda.Sizeof;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.AntLauncher;
import myrmex.gpu.ant.CounterRandom;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.driver.DeviceMemory;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.LaunchSizer;

/** The GPU kernel: launches {@code sharing.cu} through JCuda, one warp to an ant. */
final class CudaFillers implements Backend<ShareGeneration, List<Ant>> {
  private static final int ANTS_PER_MULTIPROCESSOR = 16;

  /** The size of the kernel's {@code Slots} struct. */
  private static final int SHARED_BYTES = 8 * Sizeof.INT * Crew.MOST_LISTS;

  /** The kernel's own pointer parameters, in its order. */
  private enum Buffer {
    CREWS,
    EXPONENTIAL,
    WORKSPACE
  }

  private final GpuContext context;
  private final AntLauncher launcher;
  private final DeviceMemory<Buffer> memory;
  private final int width;

  /** Half of what was free, since islands may share a GPU. */
  private final long spareBytes;

  CudaFillers(GpuContext context, LaunchSizer sizer) {
    this.context = context;
    width = ANTS_PER_MULTIPROCESSOR * context.gpu().multiprocessors();
    launcher = new AntLauncher(context, context.function("sharing", "walk_fillers"), 0, sizer);
    memory = new DeviceMemory<>(context, Buffer.class);
    context.enter();
    spareBytes = context.freeBytes() / 2;
  }

  @Override
  public List<Ant> run(ShareGeneration generation) throws InterruptedException {
    return run(generation, () -> false).orElseThrow();
  }

  @Override
  public Optional<List<Ant>> run(ShareGeneration generation, BooleanSupplier overdue)
      throws InterruptedException {
    List<Crew> crews = generation.crews();
    int rowLength = crews.stream().mapToInt(Crew::rowLength).max().orElseThrow();
    long workInts = crews.stream().mapToLong(CudaFillers::workInts).max().orElseThrow();
    launcher.setLength(rowLength);
    long bytesPerAnt = Sizeof.INT * workInts + launcher.bytesPerAnt();
    int atOnce =
        (int)
            Math.max(
                1,
                Math.min(Math.min(generation.ants(), 2 * width), spareBytes / (2 * bytesPerAnt)));
    context.enter();
    memory.upload(Buffer.CREWS, flattened(crews));
    memory.upload(Buffer.EXPONENTIAL, CounterRandom.EXPONENTIAL);
    memory.reserve(Buffer.WORKSPACE, Sizeof.INT * workInts * atOnce);
    long[] orders = {
      crews.size(),
      rowLength,
      workInts,
      generation.seed(),
      generation.steps(),
      generation.turns() ? 1 : 0,
      generation.rise(),
      generation.temperature()
    };
    return launcher
        .bestOfGroups(
            new AntLauncher.Call(orders, memory.parameters(), SHARED_BYTES),
            generation.ants(),
            atOnce,
            crews.size(),
            overdue)
        .map(best -> best.stream().map(ant -> trimmed(ant, generation)).toList());
  }

  private static Ant trimmed(Ant ant, ShareGeneration generation) {
    int length = generation.crewOf(ant.number()).rowLength();
    return new Ant(ant.number(), ant.score(), Arrays.copyOf(ant.choice(), length));
  }

  /** Of one ant's arrays. It is even, since they start with 64-bit words. */
  private static long workInts(Crew crew) {
    return 4L * crew.tasks() + 2L * (crew.tasks() / 64 + 1) + 2L * crew.vms();
  }

  /** Where each crew starts, and then the crews as the kernel's {@code Crew} reads them. */
  private static int[] flattened(List<Crew> crews) {
    IntStream.Builder all = IntStream.builder();
    int[] starts = new int[crews.size()];
    Arrays.stream(starts).forEach(all);
    int at = starts.length;
    for (int number = 0; number < starts.length; number++) {
      Crew crew = crews.get(number);
      starts[number] = at;
      for (int[] part :
          List.of(
              new int[] {crew.target, crew.tasks(), crew.listCount(), crew.vms()},
              crew.cpu,
              crew.memory,
              crew.release,
              Arrays.stream(crew.worth).mapToInt(worth -> (int) worth).toArray(),
              Arrays.stream(crew.worth).mapToInt(worth -> (int) (worth >> 32)).toArray(),
              crew.price,
              crew.next,
              crew.lists,
              crew.type,
              crew.vmCpu,
              crew.vmMemory,
              crew.horizon,
              crew.pace,
              crew.cpuPart,
              crew.first,
              crew.attraction,
              crew.time)) {
        Arrays.stream(part).forEach(all);
        at = Math.addExact(at, part.length);
      }
    }
    int[] flat = all.build().toArray();
    System.arraycopy(starts, 0, flat, 0, starts.length);
    return flat;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void close() {
    launcher.close();
    memory.close();
  }
}
