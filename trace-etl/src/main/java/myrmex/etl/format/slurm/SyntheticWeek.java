package myrmex.etl.format.slurm;

import static myrmex.etl.synthetic.MachineRoom.DAY;

import java.io.IOException;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import myrmex.etl.synthetic.MachineRoom;
import myrmex.etl.synthetic.Seeds;
import myrmex.etl.synthetic.SyntheticTrace;

/** The jobs of one week of the generated cluster. None runs into the next week. */
final class SyntheticWeek {
  private static final int USERS = 60;
  private static final int[] LIMIT_HOURS = {1, 2, 4, 8, 12, 24, 48};
  private static final int KIB_PER_GIB = 1 << 20;

  /** A user's habits: the shares of the cores and of the requested memory that the jobs use. */
  private record User(
      String name, String account, double cpuShare, double memoryShare, int gibPerCore) {}

  /** What the jobs of one submission ask for. */
  private record Request(
      User user,
      SyntheticPartition partition,
      int nodes,
      int slots,
      int gpus,
      double typicalSeconds,
      long limit) {
    int cores() {
      return nodes * slots * partition.coresOfSlot();
    }

    int gib() {
      return cores() * user.gibPerCore();
    }

    String tres() {
      return "cpu="
          + cores()
          + (gpus > 0 ? ",gres/gpu:a100=" + gpus + ",gres/gpu=" + gpus : "")
          + ",mem="
          + gib()
          + "G,node="
          + nodes;
    }
  }

  private final Random random;
  private final SyntheticTrace.Sink sink;
  private final List<User> users = new ArrayList<>();
  private final SyntheticPartition shared;
  private final SyntheticPartition whole;
  private final SyntheticPartition gpu;
  private final long opens;
  private final long closes;
  private final int fullRows;
  private long nextId;
  private int rowsLeft;

  SyntheticWeek(long seed, int week, int size, SyntheticTrace.Sink sink) {
    this.sink = sink;
    random = Seeds.of(seed, week);
    opens = MachineRoom.START + 7L * DAY * week;
    closes = opens + 7L * DAY - 1;
    fullRows = size * SlurmGenerator.ROWS_PER_WEEK;
    nextId = 1 + (long) week * fullRows;
    shared = new SyntheticPartition("shared", "s", 2 * size, SyntheticPartition.CORES);
    whole = new SyntheticPartition("batch", "b", 5 * size, 1);
    gpu = new SyntheticPartition("gpu", "g", size, 4);
    Random habits = Seeds.of(seed, -1);
    for (int user = 0; user < USERS; user++) {
      double cpuShare =
          habits.nextInt(6) == 0
              ? 0.05 + 0.3 * habits.nextDouble()
              : 0.8 + 0.2 * habits.nextDouble();
      users.add(
          new User(
              "user" + user,
              "project" + user % 12,
              cpuShare,
              0.1 + 0.8 * habits.nextDouble(),
              1 << habits.nextInt(3)));
    }
  }

  /** Writes exactly so many rows. Fewer than those of a full week end it early. */
  void write(int rows) throws IOException, InterruptedException {
    for (rowsLeft = rows; rowsLeft > 0; ) {
      double days = 7.0 * (rows - rowsLeft) / fullRows;
      // Submissions crowd around noon.
      long submit = opens + (long) (DAY * (days + 0.07 * StrictMath.sin(2 * Math.PI * days)));
      Request request = request();
      long id = nextId;
      int tasks = request.cores() <= 2 && random.nextInt(25) == 0 ? 5 + random.nextInt(36) : 0;
      nextId += Math.max(1, tasks);
      for (int task = Math.min(1, tasks); task <= tasks; task++) {
        attempt(id + (tasks > 0 ? "_" + task : ""), request, submit);
      }
    }
  }

  private Request request() {
    User user = users.get((int) (USERS * StrictMath.pow(random.nextDouble(), 2)));
    double kind = random.nextDouble();
    double seconds = StrictMath.exp(random.nextGaussian()) * (kind < 0.16 ? 4800 : 2700);
    int limit = 0;
    for (double wanted = seconds * (1 + 5 * random.nextDouble());
        limit < LIMIT_HOURS.length - 1 && LIMIT_HOURS[limit] * 3600 < wanted; ) {
      limit++;
    }
    long limitSeconds = LIMIT_HOURS[limit] * 3600L;
    int size = Math.min(random.nextInt(3), random.nextInt(3));
    if (kind < 0.08) {
      return new Request(user, whole, 1 << size, 1, 0, seconds, limitSeconds);
    }
    return kind < 0.16
        ? new Request(user, gpu, 1, 1 << size, 1 << size, 0.8 * seconds, limitSeconds)
        : new Request(user, shared, 1, 1 << (size + random.nextInt(3)), 0, seconds, limitSeconds);
  }

  private void attempt(String id, Request request, long submit)
      throws IOException, InterruptedException {
    SyntheticPartition.Placement place =
        request.partition().find(submit + 1, request.nodes(), request.slots(), random);
    long start = place.start();
    if (start >= closes || (start - submit > 600 && random.nextInt(25) == 0)) {
      long left = Math.min(closes, (submit + start) / 2);
      send(
          left,
          submit,
          job(
              id,
              request,
              "CANCELLED by 1000|0:0",
              submit,
              "None|" + left,
              0,
              "None assigned|",
              0));
      return;
    }
    long seconds =
        1 + (long) (request.typicalSeconds() * StrictMath.exp(0.3 * random.nextGaussian()));
    double fate = random.nextDouble();
    String state =
        fate < 0.07
            ? "FAILED"
            : fate < 0.10
                ? "CANCELLED"
                : fate < 0.11 ? "OUT_OF_MEMORY" : fate < 0.115 ? "NODE_FAIL" : "COMPLETED";
    seconds = state.equals("COMPLETED") ? seconds : 1 + (long) (seconds * random.nextDouble());
    if (seconds >= request.limit() || fate > 0.99) {
      state = "TIMEOUT";
      seconds = request.limit() + random.nextInt(30);
    }
    if (start + seconds > closes) {
      state = "CANCELLED";
      seconds = closes - start;
    }
    request.partition().occupy(place, request.slots(), start + seconds);
    writeRun(id, request, submit, place, seconds, state);
    if (state.equals("NODE_FAIL")) {
      attempt(id, request, start + seconds);
    }
  }

  private void writeRun(
      String id,
      Request request,
      long submit,
      SyntheticPartition.Placement place,
      long seconds,
      String state)
      throws IOException, InterruptedException {
    long start = place.start();
    long end = start + seconds;
    String where = request.partition().nodeList(place.nodes()) + "|" + request.tres();
    String ending = state + (state.equals("FAILED") ? "|1:0" : "|0:0");
    long cpu =
        (long)
            (seconds
                * request.cores()
                * request.user().cpuShare()
                * (0.9 + 0.1 * random.nextDouble()));
    double share =
        state.equals("OUT_OF_MEMORY")
            ? 1
            : request.user().memoryShare() * (0.5 + 0.6 * random.nextDouble());
    long kib = (long) (share * request.gib() * KIB_PER_GIB);
    send(end, submit, job(id, request, ending, submit, start + "|" + end, seconds, where, cpu));

    String times =
        "|"
            + ending
            + "|"
            + start
            + "|"
            + start
            + "|"
            + start
            + "|"
            + end
            + "|"
            + duration(seconds)
            + "||";
    String owner = "|synthetic|||" + request.user().account() + "|" + times;
    int firstCores = request.cores() / request.nodes();
    boolean srun = request.nodes() > 1 || random.nextInt(4) == 0;
    String first =
        firstCores
            + "|"
            + firstCores
            + "|"
            + request.partition().nodeList(place.nodes()[0])
            + "|cpu="
            + firstCores
            + ",node=1||";
    send(
        end,
        submit,
        id
            + ".batch"
            + owner
            + first
            + (srun ? "00:00.050|1|9000K" : duration(cpu) + "|1|" + kib + "K"));
    if (srun) {
      int cores = request.cores();
      send(
          end,
          submit,
          id
              + ".0"
              + owner
              + cores
              + "|"
              + cores
              + "|"
              + where
              + "||"
              + duration(cpu)
              + "|"
              + cores
              + "|"
              + kib / cores
              + "K");
    }
    for (long midnight = (start / DAY + 1) * DAY; midnight <= end; midnight += DAY) {
      send(
          midnight - 1,
          submit,
          job(
              id,
              request,
              "RUNNING|0:0",
              submit,
              start + "|Unknown",
              midnight - 1 - start,
              where,
              0));
    }
  }

  private static String job(
      String id,
      Request request,
      String ending,
      long submit,
      String span,
      long seconds,
      String where,
      long cpu) {
    User user = request.user();
    return String.join(
        "|",
        id,
        "synthetic",
        user.name(),
        "users",
        user.account(),
        request.partition().name(),
        ending,
        submit + "|" + submit,
        span,
        duration(seconds),
        duration(request.limit()),
        request.cores() + "|" + request.cores(),
        where,
        request.gib() + "G",
        duration(cpu),
        "",
        "");
  }

  private static String duration(long seconds) {
    String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(seconds % DAY));
    return seconds < DAY ? clock : seconds / DAY + "-" + clock;
  }

  /** Into the dump of the day that holds a time, which is in order of submission. */
  private void send(long time, long submit, String line) throws IOException, InterruptedException {
    if (rowsLeft > 0) {
      rowsLeft--;
      sink.accept((int) ((time - MachineRoom.START) / DAY), submit, line);
    }
  }
}
