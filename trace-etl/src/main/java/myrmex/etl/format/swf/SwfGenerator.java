package myrmex.etl.format.swf;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import myrmex.etl.synthetic.MachineRoom;
import myrmex.etl.synthetic.SyntheticTrace;

/** The runs of a {@link MachineRoom} as one SWF file, in which each attempt is a job of its own. */
record SwfGenerator(long runs, long seed) implements SyntheticTrace {
  @Override
  public List<File> files() {
    List<String> header =
        List.of(
            "; Version: 2.2",
            "; Note: synthetic, made by myrmex generate with seed " + seed,
            "; MaxJobs: " + runs,
            "; MaxProcs: " + MachineRoom.SERVERS * MachineRoom.CORES,
            "; UnixStartTime: " + MachineRoom.START);
    return List.of(new File("swf_jobs", "synthetic.swf.gz", header));
  }

  @Override
  public int blocks() {
    return MachineRoom.daysFor(runs);
  }

  @Override
  public void write(int block, Sink sink) throws IOException, InterruptedException {
    List<MachineRoom.Run> day = MachineRoom.runsOf(seed, block, runs);
    long job = day.get(0).job();
    for (MachineRoom.Run run : day) {
      int status =
          switch (run.ending()) {
            case FINISH -> 1;
            case FAIL, RERUN -> 0;
            case KILL -> 5;
          };
      sink.accept(
          0,
          run.submit(),
          String.format(
              Locale.ROOT,
              "%d %d %d %d %d %d -1 %d 86400 -1 %d %d %d -1 %d -1 -1 -1",
              job++,
              run.submit() - MachineRoom.START,
              run.start() - run.submit(),
              run.end() - run.start(),
              run.cores(),
              run.cpuSeconds() / run.cores(),
              run.cores(),
              status,
              1 + run.user(),
              1 + run.user() / 5,
              run.isSmall() ? 1 : 2));
    }
  }
}
