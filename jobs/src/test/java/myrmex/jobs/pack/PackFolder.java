package myrmex.jobs.pack;

import static myrmex.jobs.Outcome.myrmex;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;

/** A folder in which {@code pack} runs. In a command, {@code @} stands for it. */
record PackFolder(Path root) {
  void write(String name, String text) throws IOException {
    Files.writeString(root.resolve(name), text);
  }

  /** The tables are then in {@code @/in}. */
  void ingest(String csv) throws IOException {
    write("curves.csv", csv);
    run("ingest --format series --step 300s --input @/curves.csv --out @/in").assertSucceeded();
  }

  /** The result is in {@code @/out}. */
  Outcome plan(String options) {
    return run(
        "pack --hindsight --steps 5000 --ants 1 --rounds 2 --overwrite --out @/out " + options);
  }

  /** The result is in {@code @/score}. */
  Outcome check(String placement, String options) {
    return run("pack --overwrite --out @/score --check " + placement + " " + options);
  }

  Outcome run(String command) {
    return myrmex(
        Stream.of(command.split(" ", -1))
            .map(word -> word.replace("@", root.toString()))
            .toArray());
  }

  List<String> keys(String result, String... pointers) {
    return Stream.of(pointers).map(pointer -> Outcome.text(root.resolve(result), pointer)).toList();
  }

  List<String> lines(String file) throws IOException {
    return Files.readAllLines(root.resolve(file));
  }

  /** Where the plan puts a series. */
  String hostOf(String series) throws IOException {
    return lines("out/placement.csv").stream()
        .map(line -> line.split(",", -1))
        .filter(cells -> cells[0].equals(series))
        .findFirst()
        .orElseThrow()[1];
  }
}
