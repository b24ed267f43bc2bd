package myrmex.gpu.makespan;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.Sizeof;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.ant.AntLauncher;
import myrmex.gpu.ant.CounterRandom;
import myrmex.gpu.driver.Backend;
import myrmex.gpu.driver.DeviceMemory;
import myrmex.gpu.driver.GpuContext;
import myrmex.gpu.driver.GpuUnavailableException;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.makespan.Generation.Annealing;
import myrmex.gpu.makespan.Generation.Construction;
import myrmex.gpu.makespan.Generation.Costs;
import org.jspecify.annotations.Nullable;

/** Launches {@code annealing.cu} or {@code auction.cu} through JCuda, one warp to an ant. */
final class CudaAnts implements Backend<Generation, List<Ant>> {
  private static final int ANTS_PER_MULTIPROCESSOR = 16;

  /** Past this much shared memory an ant, too few ants fit on a multiprocessor. */
  private static final int MOST_SHARED_BYTES = 13 * 1024;

  /** Of that, a bidder's {@code KnapsackArrays} take this much. */
  private static final int KNAPSACK_BYTES = 5384;

  /** An allowance for a generation's arrays, per pair and per task; proposals repeat pairs. */
  private static final int BYTES_PER_PAIR = 64;

  private static final int BYTES_PER_TASK = 256;
  private static final int MIB = 1 << 20;

  /** The pointer parameters of both functions, in their order. The trail bias is their pull. */
  private enum Buffer {
    FIRST,
    RECORDS,
    TRAIL_BIAS,
    GUIDES,
    SURCHARGE,
    GUMBEL,
    WORKSPACE
  }

  /** Those that follow for {@code walk_ants}. */
  private enum AnnealingBuffer {
    RATE,
    PROPOSALS,
    OFFERS,
    FIRST_PROPOSAL,
    EXPONENTIAL
  }

  /** Those that follow for {@code walk_bidders}. */
  private enum AuctionBuffer {
    FIRST_OFFER,
    TASK,
    TIME,
    PLACE,
    TRAIL_BIAS,
    PRICE
  }

  /**
   * What a local search adds to a launch.
   *
   * @param stateBytes the size of an ant's arrays
   * @param spareSharedBytes how much of those may lie in shared memory
   */
  private record Search(
      AntLauncher launcher,
      long[] orders,
      List<Pointer> buffers,
      long stateBytes,
      int spareSharedBytes) {}

  private final GpuContext context;
  private final Pairs pairs;
  private final PairRecords records;
  private final AntLauncher annealers;
  private final AntLauncher bidders;
  private final DeviceMemory<Buffer> memory;
  private final DeviceMemory<AnnealingBuffer> annealingMemory;
  private final DeviceMemory<AuctionBuffer> auctionMemory;
  private final int width;
  private @Nullable Offers offers;

  CudaAnts(GpuContext context, Pairs pairs, LaunchSizer sizer) {
    this.context = context;
    this.pairs = pairs;
    int tasks = pairs.tasks();
    this.annealers =
        new AntLauncher(context, context.function("annealing", "walk_ants"), tasks, sizer);
    this.bidders =
        new AntLauncher(context, context.function("auction", "walk_bidders"), 2 * tasks, sizer);
    this.memory = new DeviceMemory<>(context, Buffer.class);
    this.annealingMemory = new DeviceMemory<>(context, AnnealingBuffer.class);
    this.auctionMemory = new DeviceMemory<>(context, AuctionBuffer.class);
    this.width = antsThatFit();
    context.enter();
    try {
      memory.upload(Buffer.FIRST, pairs.first());
      memory.upload(Buffer.GUMBEL, CounterRandom.GUMBEL);
      annealingMemory.upload(AnnealingBuffer.EXPONENTIAL, CounterRandom.EXPONENTIAL);
    } catch (CudaException e) {
      close();
      throw e;
    }
    this.records = new PairRecords(pairs);
  }

  /** Two longs a machine and an int a task. */
  private long annealerBytes() {
    return wholeLongs(2L * Sizeof.LONG * pairs.machines() + (long) Sizeof.INT * pairs.tasks());
  }

  /** As the constructor of {@code Bidder} lays them out. */
  private long bidderBytes(int longestGroup) {
    return wholeLongs(
        4L * Sizeof.LONG * pairs.machines()
            + Sizeof.INT * ((long) pairs.tasks() + longestGroup)
            + (long) Sizeof.SHORT * pairs.tasks()
            + pairs.count());
  }

  private static long wholeLongs(long bytes) {
    return (bytes + Sizeof.LONG - 1) / Sizeof.LONG * Sizeof.LONG;
  }

  /** Takes at most half of what is free, since islands may share a GPU. Bidders need the most. */
  private int antsThatFit() {
    long free = context.freeBytes();
    long common = (long) BYTES_PER_PAIR * pairs.count() + (long) BYTES_PER_TASK * pairs.tasks();
    long perAnt = bidderBytes(pairs.tasks()) + bidders.bytesPerAnt();
    long fit = (free - common) / 2 / perAnt;
    if (fit < 1) {
      throw new GpuUnavailableException(
          "too little memory: %s has %d MiB free, and this problem needs %d MiB"
              .formatted(context.gpu().name(), free / MIB, (common + 2 * perAnt) / MIB + 1));
    }
    return (int) Math.min(fit, (long) ANTS_PER_MULTIPROCESSOR * context.gpu().multiprocessors());
  }

  @Override
  public List<Ant> run(Generation generation) throws InterruptedException {
    return run(generation, () -> false).orElseThrow();
  }

  @Override
  public Optional<List<Ant>> run(Generation generation, BooleanSupplier overdue)
      throws InterruptedException {
    context.enter();
    memory.upload(Buffer.RECORDS, records.withCosts(generation.costs().cost()));
    memory.upload(Buffer.TRAIL_BIAS, generation.construction().trailBias());
    memory.upload(Buffer.GUIDES, generation.construction().guides().toArray(int[][]::new));
    memory.upload(Buffer.SURCHARGE, generation.costs().surcharge());
    Search search =
        generation.search() instanceof Annealing annealing
            ? upload(annealing, generation.costs())
            : upload((Auction) generation.search());
    int atOnce = Math.min(width, generation.ants());
    memory.reserve(Buffer.WORKSPACE, search.stateBytes() * atOnce);
    boolean inShared = search.stateBytes() <= search.spareSharedBytes();
    AntLauncher.Call call =
        new AntLauncher.Call(
            orders(generation, search, inShared),
            Stream.concat(memory.parameters().stream(), search.buffers().stream()).toList(),
            inShared ? (int) search.stateBytes() : 0);
    return search
        .launcher()
        .run(call, generation.ants(), atOnce, generation.keep(), overdue)
        .map(ants -> ants.stream().map(ant -> ant.split(pairs.tasks())).toList());
  }

  private Search upload(Annealing annealing, Costs costs) {
    annealingMemory.upload(AnnealingBuffer.RATE, costs.rate());
    annealingMemory.upload(AnnealingBuffer.PROPOSALS, annealing.proposals());
    annealingMemory.upload(AnnealingBuffer.OFFERS, records.select(annealing.proposals()));
    annealingMemory.upload(AnnealingBuffer.FIRST_PROPOSAL, annealing.firstProposal());
    long[] orders = {
      costs.rise(),
      costs.fall(),
      costs.rate().length,
      annealing.proposals().length,
      annealing.sweep(),
      annealing.temperature(),
      annealing.cooling()
    };
    return new Search(
        annealers, orders, annealingMemory.parameters(), annealerBytes(), MOST_SHARED_BYTES);
  }

  private Search upload(Auction auction) {
    if (offers == null) {
      offers = Offers.of(pairs);
      auctionMemory.upload(AuctionBuffer.FIRST_OFFER, offers.first());
      auctionMemory.upload(AuctionBuffer.TASK, offers.task());
      auctionMemory.upload(AuctionBuffer.TIME, offers.time());
      auctionMemory.upload(AuctionBuffer.PLACE, offers.place());
    }
    auctionMemory.upload(AuctionBuffer.TRAIL_BIAS, offers.arrange(auction.trailBias()));
    auctionMemory.upload(AuctionBuffer.PRICE, auction.price());
    Auction.Trials trials = auction.trials();
    Auction.Bonus bonus = auction.bonus();
    long[] orders = {
      pairs.count(),
      offers.longestGroup(),
      trials.lowest(),
      trials.highest(),
      trials.unit(),
      trials.ambition(),
      bonus.low(),
      bonus.high(),
      bonus.growth(),
      bonus.increment()
    };
    return new Search(
        bidders,
        orders,
        auctionMemory.parameters(),
        bidderBytes(offers.longestGroup()),
        MOST_SHARED_BYTES - KNAPSACK_BYTES);
  }

  /** The function's struct of orders: all its fields are 64 bits wide, so it has no padding. */
  private long[] orders(Generation generation, Search search, boolean inShared) {
    Construction construction = generation.construction();
    LongStream common =
        LongStream.of(
            pairs.tasks(),
            pairs.machines(),
            search.stateBytes() / Sizeof.LONG,
            inShared ? 1 : 0,
            generation.seed(),
            construction.guides().size(),
            construction.redo(),
            construction.temperature(),
            construction.backward() ? 1 : 0,
            generation.costs().costShift(),
            generation.costs().target(),
            generation.search().steps());
    return LongStream.concat(common, LongStream.of(search.orders())).toArray();
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void close() {
    annealers.close();
    bidders.close();
    memory.close();
    annealingMemory.close();
    auctionMemory.close();
  }
}
