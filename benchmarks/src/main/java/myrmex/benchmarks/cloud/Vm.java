package myrmex.benchmarks.cloud;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import myrmex.benchmarks.harness.Bench;

/** One VM of a fleet. All have the default bandwidth. */
record Vm(
    String name,
    String type,
    double speed,
    double cpu,
    double memory,
    double pricePerHour,
    String rack) {
  static final double BYTES_PER_SECOND = 125e6;

  /** The default fleet; or its first types, with these counts in place of its own. */
  static List<Vm> fleet(Bench bench, int... counts) throws IOException {
    List<String> lines = Files.readAllLines(bench.home().resolve("conf/fleet.csv"));
    List<Vm> fleet = new ArrayList<>();
    for (int row = 0; row < (counts.length == 0 ? lines.size() - 1 : counts.length); row++) {
      String[] cells = lines.get(row + 1).split(",", -1);
      int count = counts.length == 0 ? Integer.parseInt(cells[1]) : counts[row];
      for (int number = 0; number < count; number++) {
        fleet.add(
            new Vm(
                cells[0] + "-" + number,
                cells[0],
                Double.parseDouble(cells[2]),
                Double.parseDouble(cells[3]),
                Double.parseDouble(cells[4]),
                Double.parseDouble(cells[5]),
                cells[6]));
      }
    }
    return fleet;
  }

  static Path write(List<Vm> fleet, Path file) throws IOException {
    Map<String, List<Vm>> types =
        fleet.stream()
            .collect(Collectors.groupingBy(Vm::type, LinkedHashMap::new, Collectors.toList()));
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("type,count,speed,cpu,memory,price,rack\n");
      for (List<Vm> vms : types.values()) {
        Vm vm = vms.get(0);
        out.write(
            "%s,%s,%s,%s,%s,%s,%s\n"
                .formatted(
                    vm.type, vms.size(), vm.speed, vm.cpu, vm.memory, vm.pricePerHour, vm.rack));
      }
    }
    return file;
  }
}
