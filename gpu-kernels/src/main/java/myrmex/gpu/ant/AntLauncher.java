package myrmex.gpu.ant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.Sizeof;
import myrmex.gpu.driver.DeviceMemory;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.GpuFunction;
import myrmex.gpu.driver.LaunchSizer;

/**
 * Runs a generation of ants on a GPU, in as many short launches as it takes, and fetches the best.
 * The function's parameters are its orders, a {@code Slice}, its own buffers, and the three {@link
 * #RESULTS}.
 */
public final class AntLauncher implements AutoCloseable {
  /** As in {@code common.cuh}: the score of a paused ant, and the size of its scalars. */
  private static final long PAUSED = -1;

  private static final int SAVED_BYTES = 16 * Sizeof.LONG;

  private enum Buffer {
    SAVED,
    CHOICES,
    SCORES,
    ROWS,
    GATHERED
  }

  private static final List<Buffer> RESULTS = List.of(Buffer.SAVED, Buffer.CHOICES, Buffer.SCORES);

  /**
   * One generation's launches.
   *
   * @param orders the function's {@code Orders} struct, all of whose fields are 64 bits wide
   */
  public record Call(long[] orders, List<Pointer> buffers, int sharedBytes) {}

  private final GpuFunction walk;
  private final GpuFunction gather;
  private final DeviceMemory<Buffer> memory;
  private final LaunchSizer sizer;
  private int length;

  /** Each ant makes {@code length} choices. */
  public AntLauncher(GpuContext context, GpuFunction walk, int length, LaunchSizer sizer) {
    this.walk = walk;
    this.gather = context.function("gather", "gather_rows");
    this.memory = new DeviceMemory<>(context, Buffer.class);
    this.sizer = sizer;
    this.length = length;
  }

  /** For a kernel whose ants make another number of choices in each generation. */
  public void setLength(int choices) {
    length = choices;
  }

  /** The memory that this takes for each ant that runs at once. */
  public long bytesPerAnt() {
    return SAVED_BYTES + (long) Sizeof.INT * length + Sizeof.LONG;
  }

  /**
   * The best {@code keep} ants, by score and then by number; empty if overdue between two launches.
   */
  public Optional<List<Ant>> run(Call call, int ants, int atOnce, int keep, BooleanSupplier overdue)
      throws InterruptedException {
    reserve(atOnce);
    BestAnts best = new BestAnts(keep);
    for (int firstAnt = 0; firstAnt < ants; firstAnt += atOnce) {
      Optional<long[]> walked = walk(call, firstAnt, Math.min(atOnce, ants - firstAnt), overdue);
      if (walked.isEmpty()) {
        return Optional.empty();
      }
      long[] scores = walked.get();
      int[] rows = lowest(scores, keep, best.scoreToBeat());
      int[][] choices = fetch(rows);
      for (int i = 0; i < rows.length; i++) {
        int[] choice = choices[i];
        best.offer(firstAnt + rows[i], scores[rows[i]], () -> choice);
      }
    }
    return Optional.of(best.list());
  }

  /** As {@link #run}, the best ant of each group. Ant {@code n} is in group {@code n % groups}. */
  public Optional<List<Ant>> bestOfGroups(
      Call call, int ants, int atOnce, int groups, BooleanSupplier overdue)
      throws InterruptedException {
    reserve(atOnce);
    List<BestAnts> best = Stream.generate(() -> new BestAnts(1)).limit(groups).toList();
    for (int firstAnt = 0; firstAnt < ants; firstAnt += atOnce) {
      Optional<long[]> walked = walk(call, firstAnt, Math.min(atOnce, ants - firstAnt), overdue);
      if (walked.isEmpty()) {
        return Optional.empty();
      }
      long[] scores = walked.get();
      int[] rows = IntStream.range(0, Math.min(groups, scores.length)).toArray();
      for (int row = groups; row < scores.length; row++) {
        rows[row % groups] = scores[row] < scores[rows[row % groups]] ? row : rows[row % groups];
      }
      int[][] choices = fetch(rows);
      for (int i = 0; i < rows.length; i++) {
        int[] choice = choices[i];
        int number = firstAnt + rows[i];
        best.get(number % groups).offer(number, scores[rows[i]], () -> choice);
      }
    }
    return Optional.of(best.stream().map(ofGroup -> ofGroup.list().get(0)).toList());
  }

  private void reserve(int atOnce) {
    memory.reserve(Buffer.SAVED, (long) SAVED_BYTES * atOnce);
    memory.reserve(Buffer.CHOICES, (long) Sizeof.INT * length * atOnce);
    memory.reserve(Buffer.SCORES, (long) Sizeof.LONG * atOnce);
  }

  private Optional<long[]> walk(Call call, int firstAnt, int blocks, BooleanSupplier overdue)
      throws InterruptedException {
    for (int resumed = 0; !overdue.getAsBoolean(); resumed = 1) {
      List<Pointer> parameters = new ArrayList<>();
      parameters.add(Pointer.to(call.orders()));
      parameters.add(Pointer.to(new long[] {firstAnt, sizer.next(blocks), resumed}));
      parameters.addAll(call.buffers());
      RESULTS.forEach(buffer -> parameters.add(memory.parameter(buffer)));
      long started = System.nanoTime();
      walk.launch(blocks, call.sharedBytes(), parameters);
      long nanos = System.nanoTime() - started;
      long[] scores = memory.downloadLongs(Buffer.SCORES, blocks);
      long paused = Arrays.stream(scores).filter(score -> score == PAUSED).count();
      sizer.took(nanos, paused / (double) blocks);
      if (paused == 0) {
        return Optional.of(scores);
      }
    }
    return Optional.empty();
  }

  /** The rows of the {@code keep} lowest scores that are under the limit; the first of a tie. */
  private static int[] lowest(long[] scores, int keep, long limit) {
    long[] sorted = scores.clone();
    Arrays.sort(sorted);
    int count = 0;
    while (count < Math.min(keep, sorted.length) && sorted[count] < limit) {
      count++;
    }
    int[] rows = new int[count];
    if (count > 0) {
      long highest = sorted[count - 1];
      long ties = Arrays.stream(sorted, 0, count).filter(score -> score == highest).count();
      for (int row = 0, found = 0; found < count; row++) {
        if (scores[row] < highest || (scores[row] == highest && ties-- > 0)) {
          rows[found++] = row;
        }
      }
    }
    return rows;
  }

  /** A transfer has a fixed cost, so the rows are gathered on the GPU and come in one. */
  private int[][] fetch(int[] rows) throws InterruptedException {
    int[][] choices = new int[rows.length][];
    int together = DeviceMemory.rowsPerTransfer(length);
    for (int first = 0; first < rows.length; first += together) {
      int count = Math.min(together, rows.length - first);
      memory.upload(Buffer.ROWS, Arrays.copyOfRange(rows, first, first + count));
      memory.reserve(Buffer.GATHERED, (long) Sizeof.INT * length * count);
      gather.launch(
          count,
          0,
          List.of(
              Pointer.to(new int[] {length}),
              memory.parameter(Buffer.ROWS),
              memory.parameter(Buffer.CHOICES),
              memory.parameter(Buffer.GATHERED)));
      int[] all = memory.downloadInts(Buffer.GATHERED, count * length);
      for (int i = 0; i < count; i++) {
        choices[first + i] = Arrays.copyOfRange(all, i * length, (i + 1) * length);
      }
    }
    return choices;
  }

  @Override
  public void close() {
    memory.close();
  }
}
