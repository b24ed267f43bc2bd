package myrmex.gpu;

import java.util.List;
import jcuda.CudaException;
import jcuda.Sizeof;
import myrmex.gpu.Generation.Annealing;
import myrmex.gpu.Generation.Construction;
import myrmex.gpu.Generation.Market;

/** The GPU kernel: launches {@code ants.cu} through JCuda, one warp to an ant. */
final class CudaAnts implements Backend<Generation, List<Ant>> {
  private static final int ANTS_PER_MULTIPROCESSOR = 16;

  /** Past this much shared memory an ant, too few ants fit on a multiprocessor. */
  private static final int MOST_SHARED_BYTES = 12 * 1024;

  /** An allowance for a generation's arrays, per pair and per task; proposals repeat pairs. */
  private static final int BYTES_PER_PAIR = 64;

  private static final int BYTES_PER_TASK = 256;
  private static final int MIB = 1 << 20;

  /** The kernel's own pointer parameters, in its order. */
  private enum Buffer {
    FIRST,
    RECORDS,
    PULL,
    GUIDES,
    SURCHARGE,
    RATE,
    PROPOSALS,
    OFFERS,
    FIRST_PROPOSAL,
    EXPONENTIAL,
    GUMBEL,
    WORKSPACE
  }

  private final GpuContext context;
  private final Pairs pairs;
  private final PairRecords records;
  private final AntLauncher launcher;
  private final DeviceMemory<Buffer> memory;

  /** An ant's working state: two longs a machine and an int a task, rounded up to whole longs. */
  private final long stateBytes;

  private final int width;

  CudaAnts(GpuContext context, Pairs pairs, Slices slices) {
    this.context = context;
    this.pairs = pairs;
    this.stateBytes = Sizeof.LONG * (2L * pairs.machines() + (pairs.tasks() + 1) / 2);
    this.launcher =
        new AntLauncher(context, context.function("ants", "walk_ants"), pairs.tasks(), slices);
    this.memory = new DeviceMemory<>(context, Buffer.class);
    this.width = antsThatFit();
    context.enter();
    try {
      memory.upload(Buffer.FIRST, pairs.first());
      memory.upload(Buffer.EXPONENTIAL, Noise.EXPONENTIAL);
      memory.upload(Buffer.GUMBEL, Noise.GUMBEL);
    } catch (CudaException e) {
      close();
      throw e;
    }
    this.records = new PairRecords(pairs);
  }

  /** Takes at most half of what is free, since islands may share a GPU. */
  private int antsThatFit() {
    long free = context.freeBytes();
    long common = (long) BYTES_PER_PAIR * pairs.count() + (long) BYTES_PER_TASK * pairs.tasks();
    long perAnt = stateBytes + launcher.bytesPerAnt();
    long fit = (free - common) / 2 / perAnt;
    if (fit < 1) {
      throw new GpuUnavailableException(
          "too little memory: %s has %d MiB free, and this problem needs %d MiB"
              .formatted(context.gpu().name(), free / MIB, (common + 2 * perAnt) / MIB + 1));
    }
    return (int) Math.min(fit, (long) ANTS_PER_MULTIPROCESSOR * context.gpu().multiprocessors());
  }

  private int sharedBytes() {
    return stateBytes <= MOST_SHARED_BYTES ? (int) stateBytes : 0;
  }

  @Override
  public List<Ant> run(Generation generation) throws InterruptedException {
    context.enter();
    memory.upload(Buffer.RECORDS, records.withCosts(generation.market().cost()));
    memory.upload(Buffer.PULL, generation.construction().pull());
    memory.upload(Buffer.GUIDES, generation.construction().guides().toArray(int[][]::new));
    memory.upload(Buffer.SURCHARGE, generation.market().surcharge());
    memory.upload(Buffer.RATE, generation.market().rate());
    memory.upload(Buffer.PROPOSALS, generation.annealing().proposals());
    memory.upload(Buffer.OFFERS, records.select(generation.annealing().proposals()));
    memory.upload(Buffer.FIRST_PROPOSAL, generation.annealing().firstProposal());
    int atOnce = Math.min(width, generation.ants());
    memory.reserve(Buffer.WORKSPACE, stateBytes * atOnce);
    AntLauncher.Call call =
        new AntLauncher.Call(orders(generation), memory.parameters(), sharedBytes());
    return launcher.run(call, generation.ants(), atOnce, generation.keep());
  }

  /** The kernel's {@code Orders} struct: all its fields are 64 bits wide, so it has no padding. */
  private long[] orders(Generation generation) {
    Construction construction = generation.construction();
    Market market = generation.market();
    Annealing annealing = generation.annealing();
    return new long[] {
      pairs.tasks(),
      pairs.machines(),
      stateBytes / Sizeof.LONG,
      sharedBytes() > 0 ? 1 : 0,
      generation.seed(),
      construction.guides().size(),
      construction.redo(),
      construction.temperature(),
      construction.backward() ? 1 : 0,
      market.costShift(),
      market.target(),
      market.rise(),
      market.fall(),
      market.rate().length,
      annealing.proposals().length,
      annealing.steps(),
      annealing.sweep(),
      annealing.temperature(),
      annealing.cooling()
    };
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
