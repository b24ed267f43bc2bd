package myrmex.etl.synthetic;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Random;
import myrmex.etl.synthetic.Google2011Trace.Sharded;

/** Spells events and usage as the 2011 trace does, and sends each line to its shard. */
final class Google2011Lines {
  /** The job and task events that the generator uses, with Google's codes. */
  enum Event {
    SUBMIT(0),
    SCHEDULE(1),
    EVICT(2),
    FAIL(3),
    FINISH(4),
    KILL(5);

    private final int code;

    Event(int code) {
      this.code = code;
    }
  }

  /** Stands for an empty machine field. */
  static final long NO_MACHINE = -1;

  private static final int MACHINE_ADDED = 0;
  private static final int LARGEST_SCALE = 12;

  private final Google2011Trace trace;
  private final SyntheticTrace.Sink sink;
  private final StringBuilder line = new StringBuilder();

  Google2011Lines(Google2011Trace trace, SyntheticTrace.Sink sink) {
    this.trace = trace;
    this.sink = sink;
  }

  void machine(long id, String platform, double cpu, double memory)
      throws IOException, InterruptedException {
    add(0).add(id).add(MACHINE_ADDED).add(platform).addFloat(cpu).addFloat(memory);
    send(trace.machineFile(), 0);
  }

  void jobEvent(long time, SyntheticJob job, Event event) throws IOException, InterruptedException {
    add(time).add("").add(job.id()).add(event.code).add(job.user()).add(job.schedulingClass());
    add(job.name()).add(job.name());
    send(trace.fileOf(Sharded.JOB_EVENTS, time), time);
  }

  void taskEvent(long time, SyntheticJob job, int task, long machine, Event event)
      throws IOException, InterruptedException {
    add(time).add("").add(job.id()).add(task);
    add(machine == NO_MACHINE ? "" : Long.toString(machine));
    add(event.code).add(job.user()).add(job.schedulingClass()).add(job.priority());
    addFloat(job.cpuRequest()).addFloat(job.memoryRequest()).addFloat(job.diskRequest()).add(0);
    send(trace.fileOf(Sharded.TASK_EVENTS, time), time);
  }

  /** One window of usage. The minor columns follow from CPU and memory, with some scatter. */
  void usage(
      long start, long end, SyntheticJob job, int task, long machine, double level, Random random)
      throws IOException, InterruptedException {
    double cpu = job.cpuRequest() * level;
    double memory = job.memoryRequest() * (0.45 + 0.35 * level + 0.02 * random.nextDouble());
    double cache = memory * 0.1 * random.nextDouble();
    double diskTime = cpu * 0.01 * random.nextDouble();
    add(start).add(end).add(job.id()).add(task).add(machine);
    addFloat(cpu).addFloat(memory).addFloat(memory * 1.1);
    addFloat(cache / 2).addFloat(cache).addFloat(memory * 1.05);
    addFloat(diskTime).addFloat(job.diskRequest() / 2);
    addFloat(cpu * (1.1 + random.nextDouble())).addFloat(diskTime * 8);
    addFloat(1 + 2 * random.nextDouble()).addFloat(0.002 + 0.01 * random.nextDouble());
    add(0).add(1).addFloat(cpu * (0.8 + 0.4 * random.nextDouble()));
    send(trace.fileOf(Sharded.TASK_USAGE, start), start);
  }

  private Google2011Lines add(long value) {
    line.append(value).append(',');
    return this;
  }

  private Google2011Lines add(String text) {
    line.append(text).append(',');
    return this;
  }

  /** Four significant digits, like the real trace, and an exponent for the smallest values. */
  private Google2011Lines addFloat(double value) {
    int scale = 0;
    double digits = value;
    while (digits < 1000 && scale < LARGEST_SCALE) {
      digits *= 10;
      scale++;
    }
    BigDecimal rounded = BigDecimal.valueOf(Math.round(digits), scale).stripTrailingZeros();
    return add(rounded.toString().replace('E', 'e'));
  }

  private void send(int file, long time) throws IOException, InterruptedException {
    sink.accept(file, time, line.substring(0, line.length() - 1));
    line.setLength(0);
  }
}
