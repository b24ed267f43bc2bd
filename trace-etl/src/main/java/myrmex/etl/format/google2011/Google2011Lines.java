package myrmex.etl.format.google2011;

import java.io.IOException;
import java.util.Random;
import myrmex.etl.format.google.GoogleGenerator;
import myrmex.etl.format.google.GoogleGenerator.Sharded;
import myrmex.etl.format.google.GoogleLines;
import myrmex.etl.format.google.SyntheticJob;
import myrmex.etl.synthetic.SyntheticTrace;

/** The CSV lines of the 2011 trace. */
final class Google2011Lines implements GoogleLines {
  private static final int MACHINE_ADDED = 0;

  private final GoogleGenerator trace;
  private final SyntheticTrace.Sink sink;
  private final StringBuilder line = new StringBuilder();

  Google2011Lines(GoogleGenerator trace, SyntheticTrace.Sink sink) {
    this.trace = trace;
    this.sink = sink;
  }

  @Override
  public void machine(long id, String platform, double cpu, double memory)
      throws IOException, InterruptedException {
    add(0).add(id).add(MACHINE_ADDED).add(platform).addFloat(cpu).addFloat(memory);
    send(trace.machineFile(), 0);
  }

  @Override
  public void jobEvent(long time, SyntheticJob job, Event event)
      throws IOException, InterruptedException {
    add(time).add("").add(job.id()).add(event.code2011).add(job.user()).add(job.schedulingClass());
    add(job.name()).add(job.name());
    send(trace.fileOf(Sharded.JOBS, time), time);
  }

  @Override
  public void taskEvent(long time, SyntheticJob job, int task, long machine, Event event)
      throws IOException, InterruptedException {
    add(time).add("").add(job.id()).add(task);
    add(machine == NO_MACHINE ? "" : Long.toString(machine));
    add(event.code2011).add(job.user()).add(job.schedulingClass()).add(job.priority());
    addFloat(job.cpuRequest()).addFloat(job.memoryRequest()).addFloat(job.diskRequest()).add(0);
    send(trace.fileOf(Sharded.TASKS, time), time);
  }

  /** The minor columns follow from CPU and memory, with some scatter. */
  @Override
  public void usage(
      long start, long end, SyntheticJob job, int task, long machine, double level, Random random)
      throws IOException, InterruptedException {
    double cpu = job.cpuRequest() * level;
    double memory = job.memoryAt(level, random);
    double cache = memory * 0.1 * random.nextDouble();
    double diskTime = cpu * 0.01 * random.nextDouble();
    add(start).add(end).add(job.id()).add(task).add(machine);
    addFloat(cpu).addFloat(memory).addFloat(memory * 1.1);
    addFloat(cache / 2).addFloat(cache).addFloat(memory * 1.05);
    addFloat(diskTime).addFloat(job.diskRequest() / 2);
    addFloat(cpu * (1.1 + random.nextDouble())).addFloat(diskTime * 8);
    addFloat(1 + 2 * random.nextDouble()).addFloat(0.002 + 0.01 * random.nextDouble());
    add(0).add(1).addFloat(cpu * (0.8 + 0.4 * random.nextDouble()));
    send(trace.fileOf(Sharded.USAGE, start), start);
  }

  private Google2011Lines add(long value) {
    line.append(value).append(',');
    return this;
  }

  private Google2011Lines add(String text) {
    line.append(text).append(',');
    return this;
  }

  private Google2011Lines addFloat(double value) {
    return add(GoogleLines.figure(value));
  }

  private void send(int file, long time) throws IOException, InterruptedException {
    sink.accept(file, time, line.substring(0, line.length() - 1));
    line.setLength(0);
  }
}
