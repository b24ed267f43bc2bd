package myrmex.etl.format.google2019;

import java.io.IOException;
import java.util.Random;
import myrmex.etl.format.google.GoogleGenerator;
import myrmex.etl.format.google.GoogleLines;
import myrmex.etl.format.google.SyntheticJob;
import myrmex.etl.synthetic.SyntheticTrace;

/** The JSON lines of the 2019 trace. As in the real one, a file is in no order of time. */
final class Google2019Lines implements GoogleLines {
  private static final int MACHINE_ADDED = 1;
  private static final int MACHINES_PER_SWITCH = 8;

  private final GoogleGenerator trace;
  private final SyntheticTrace.Sink sink;
  private final StringBuilder line = new StringBuilder();

  Google2019Lines(GoogleGenerator trace, SyntheticTrace.Sink sink) {
    this.trace = trace;
    this.sink = sink;
  }

  @Override
  public void machine(long id, String platform, double cpu, double memory)
      throws IOException, InterruptedException {
    add("time", 0).add("machine_id", id).add("type", MACHINE_ADDED);
    add("switch_id", "switch" + (id - 1) / MACHINES_PER_SWITCH).add("capacity", cpu, memory);
    add("platform_id", platform).send(trace.machineFile());
  }

  @Override
  public void jobEvent(long time, SyntheticJob job, Event event)
      throws IOException, InterruptedException {
    event(time, job, event).add("user", job.user());
    add("collection_name", job.name()).add("collection_logical_name", job.name());
    send(trace.fileOf(GoogleGenerator.Sharded.JOBS, time));
  }

  @Override
  public void taskEvent(long time, SyntheticJob job, int task, long machine, Event event)
      throws IOException, InterruptedException {
    event(time, job, event).add("instance_index", task).add("machine_id", machine);
    add("resource_request", job.cpuRequest(), job.memoryRequest());
    send(trace.fileOf(GoogleGenerator.Sharded.TASKS, time));
  }

  @Override
  public void usage(
      long start, long end, SyntheticJob job, int task, long machine, double level, Random random)
      throws IOException, InterruptedException {
    double cpu = job.cpuRequest() * level;
    double memory = job.memoryAt(level, random);
    add("start_time", start).add("end_time", end).add("collection_id", job.id());
    add("instance_index", task).add("machine_id", machine).add("collection_type", 0);
    add("average_usage", cpu, memory)
        .add("maximum_usage", cpu * (1.1 + random.nextDouble()), memory * 1.05);
    bare("assigned_memory", GoogleLines.figure(job.memoryRequest())).bare("sample_rate", "1");
    send(trace.fileOf(GoogleGenerator.Sharded.USAGE, start));
  }

  private Google2019Lines event(long time, SyntheticJob job, Event event) {
    add("time", time).add("type", event.code2019).add("collection_id", job.id());
    return add("scheduling_class", job.schedulingClass())
        .add("collection_type", 0)
        .add("priority", job.priority());
  }

  private Google2019Lines add(String name, Object quoted) {
    return bare(name, "\"" + quoted + "\"");
  }

  private Google2019Lines add(String name, double cpu, double memory) {
    return bare(
        name,
        "{\"cpus\":" + GoogleLines.figure(cpu) + ",\"memory\":" + GoogleLines.figure(memory) + "}");
  }

  private Google2019Lines bare(String name, String json) {
    line.append(line.isEmpty() ? "{\"" : ",\"").append(name).append("\":").append(json);
    return this;
  }

  private void send(int file) throws IOException, InterruptedException {
    String text = line.append('}').toString();
    sink.accept(file, Integer.toUnsignedLong(text.hashCode()), text);
    line.setLength(0);
  }
}
