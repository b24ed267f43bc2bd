package myrmex.jobs.schedule;

import static myrmex.jobs.Outcome.myrmex;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;

/** A folder with a task list and a fleet. In options, {@code @} stands for the folder. */
record Site(Path folder) {
  static final String ON_FLEET = "--tasks @/tasks.csv --fleet @/fleet.csv ";

  Site write(String file, String text) throws IOException {
    Files.writeString(folder.resolve(file), text);
    return this;
  }

  /** Random tasks on three VMs, with any of the columns {@code release} and {@code after}. */
  Site withRandomTasks(int tasks, String... columns) throws IOException {
    Random random = new Random(tasks);
    StringBuilder text = new StringBuilder("id,duration,cpu,memory");
    Stream.of(columns).forEach(column -> text.append(',').append(column));
    for (int task = 0; task < tasks; task++) {
      text.append(
          "\nt%d,%s,%d,%d"
              .formatted(
                  task,
                  60 + 3000 * random.nextDouble(),
                  1 + random.nextInt(4),
                  1 + random.nextInt(7)));
      for (String column : columns) {
        text.append(',');
        if (column.equals("release")) {
          text.append(random.nextInt(50 * tasks));
        } else if (task > 4) {
          text.append('t').append(random.nextInt(task));
        }
      }
    }
    return write("tasks.csv", text.toString())
        .write(
            "fleet.csv", "type,count,speed,cpu,memory,price\nsmall,2,1,4,8,1\nbig,1,1.7,8,12,4\n");
  }

  /** So many tasks of one core and one hour, on one VM of 16 cores at 2 an hour. */
  Site withOneCoreTasks(int tasks) throws IOException {
    return write(
            "tasks.csv",
            IntStream.range(0, tasks)
                .mapToObj(task -> "t" + task + ",3600,1,1\n")
                .collect(Collectors.joining("", "id,duration,cpu,memory\n", "")))
        .write("fleet.csv", "type,count,speed,cpu,memory,price\nvm,1,1,16,64,2\n");
  }

  List<String> command(String out, String options) {
    return Stream.of(("schedule --out @/" + out + " " + options).strip().split(" +"))
        .map(word -> word.replace("@", folder.toString()))
        .toList();
  }

  Outcome run(String out, String options) {
    return myrmex(command(out, options).toArray());
  }

  /** The summary of a run that must succeed. */
  JsonNode summary(String out, String options) throws IOException {
    run(out, options).assertSucceeded();
    return Outcome.summary(folder.resolve(out));
  }

  Path assignment(String out) {
    return folder.resolve(out).resolve("assignment.csv");
  }

  List<String> column(String out, String file, String name) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve(out).resolve(file));
    int index = List.of(lines.get(0).split(",")).indexOf(name);
    return lines.stream().skip(1).map(line -> line.split(",", -1)[index]).toList();
  }
}
