package myrmex.etl.format.pbs;

import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import myrmex.etl.synthetic.MachineRoom;
import myrmex.etl.synthetic.SyntheticTrace;

/**
 * The jobs of a {@link MachineRoom} as PBS Professional logs them, in a file for each day in UTC.
 */
record PbsGenerator(long runs, long seed) implements SyntheticTrace {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("MM/dd/uuuu HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final int GB_PER_CORE = 4;

  /** After this many jobs, one is deleted while it waits. */
  private static final int JOBS_PER_DELETION = 50;

  @Override
  public List<File> files() {
    return IntStream.rangeClosed(0, blocks())
        .mapToObj(day -> new File("pbs_records", MachineRoom.dateOf(day), List.of()))
        .toList();
  }

  @Override
  public int blocks() {
    return MachineRoom.daysFor(runs);
  }

  @Override
  public void write(int block, Sink sink) throws IOException, InterruptedException {
    for (MachineRoom.Run run : MachineRoom.runsOf(seed, block, runs)) {
      long id = 2 * run.job();
      if (run.attempt() == 1) {
        send(sink, run.submit(), "Q", id, owner(run) + request(run));
      }
      String started = owner(run) + " start=" + run.start() + hosts(run) + request(run);
      send(sink, run.start(), "S", id, started);
      send(
          sink,
          run.end(),
          run.ending() == MachineRoom.Ending.RERUN ? "R" : "E",
          id,
          started + usage(run));
      if (run.attempt() == 1 && run.job() % JOBS_PER_DELETION == 0) {
        send(sink, run.submit(), "Q", id + 1, owner(run) + request(run));
        send(sink, run.submit() + 1, "D", id + 1, "requestor=user" + run.user() + "@login");
      }
    }
  }

  private static void send(Sink sink, long time, String type, long id, String text)
      throws IOException, InterruptedException {
    String line =
        STAMP.format(Instant.ofEpochSecond(time)) + ";" + type + ";" + id + ".wlm01;" + text;
    sink.accept((int) ((time - MachineRoom.START) / MachineRoom.DAY), time, line);
  }

  private static String owner(MachineRoom.Run run) {
    return String.format(
        Locale.ROOT,
        "user=user%d group=group%d account=\"project %<d\" jobname=job%d queue=%s ctime=%d qtime=%<d etime=%<d",
        run.user(),
        run.user() / 5,
        run.job(),
        run.isSmall() ? "serial" : "normal",
        run.submit());
  }

  private static String request(MachineRoom.Run run) {
    return String.format(
        Locale.ROOT,
        " Resource_List.mem=%dgb Resource_List.ncpus=%d Resource_List.select=%d:ncpus=%d Resource_List.walltime=24:00:00",
        GB_PER_CORE * run.cores(),
        run.cores(),
        run.servers().length,
        run.coresEach());
  }

  private static String hosts(MachineRoom.Run run) {
    StringJoiner hosts = new StringJoiner("+", " exec_host=", "");
    StringJoiner vnodes = new StringJoiner("+", " exec_vnode=", "");
    for (int server : run.servers()) {
      String name = MachineRoom.nameOf(server);
      hosts.add(name + "/" + run.lane() + (run.coresEach() == 1 ? "" : "*" + run.coresEach()));
      vnodes.add(
          "("
              + name
              + ":ncpus="
              + run.coresEach()
              + ":mem="
              + GB_PER_CORE * run.coresEach()
              + "gb)");
    }
    return hosts.toString() + vnodes;
  }

  private static String usage(MachineRoom.Run run) {
    int status =
        switch (run.ending()) {
          case FINISH -> 0;
          case FAIL -> 1;
          case KILL -> 271;
          case RERUN -> -11;
        };
    return String.format(
        Locale.ROOT,
        " end=%d Exit_status=%d resources_used.cput=%s resources_used.mem=%dmb resources_used.walltime=%s run_count=%d",
        run.end(),
        status,
        clock(run.cpuSeconds()),
        512 * run.cores(),
        clock(run.end() - run.start()),
        run.attempt());
  }

  private static String clock(long seconds) {
    return String.format(
        Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }
}
