package myrmex.benchmarks.cloud;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import myrmex.benchmarks.harness.Bench;
import myrmex.core.dag.Dag;
import myrmex.grid.dag.DagFile;

/**
 * An instance in the benchmark's own terms, which the audit and the peers work from.
 *
 * @param input the options that give {@code schedule} the same instance
 */
record Case(String name, List<Job> jobs, List<Vm> vms, List<Edge> edges, List<Object> input) {
  /** The transfer takes so many seconds between any two VMs. */
  record Edge(int parent, int child, double seconds) {}

  /** A task list, which is written to the scratch folder. */
  static Case of(Bench bench, String name, List<Job> jobs, List<Vm> vms) throws IOException {
    Path list = Files.createTempFile(bench.scratch(""), "tasks", ".csv");
    try (Writer out = Files.newBufferedWriter(list)) {
      out.write("id,duration,cpu,memory,release\n");
      for (Job job : jobs) {
        out.write(
            job.id()
                + ","
                + job.seconds()
                + ","
                + job.cpu()
                + ","
                + job.memory()
                + ","
                + job.release()
                + "\n");
      }
    }
    return new Case(
        name, jobs, vms, List.of(), List.of("--tasks", list, "--fleet", file(bench, vms)));
  }

  /** A gzipped file under {@code dags/}. */
  static Case ofWorkflow(Bench bench, String path, List<Vm> vms) throws IOException {
    Path file = bench.data("dags").resolve(path);
    Dag dag;
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      dag = DagFile.read(in, path, true).dag();
    }
    List<Edge> edges = new ArrayList<>();
    for (int child = 0; child < dag.size(); child++) {
      for (int place = 0; place < dag.parents(child).length; place++) {
        edges.add(
            new Edge(
                dag.parents(child)[place], child, dag.dataIn(child)[place] / Vm.BYTES_PER_SECOND));
      }
    }
    return new Case(
        path.replaceAll(".*/|\\.\\w+\\.gz$", "") + " on " + vms.size() + " VMs",
        IntStream.range(0, dag.size())
            .mapToObj(task -> new Job(dag.name(task), dag.work(task, 0), 0, 0, 0))
            .toList(),
        vms,
        edges,
        List.of("--workflow", file, "--negative-as-zero", "--fleet", file(bench, vms)));
  }

  private static Path file(Bench bench, List<Vm> vms) throws IOException {
    return Vm.write(vms, Files.createTempFile(bench.scratch(""), "fleet", ".csv"));
  }

  double time(int job, int vm) {
    return jobs.get(job).timeOn(vms.get(vm));
  }
}
