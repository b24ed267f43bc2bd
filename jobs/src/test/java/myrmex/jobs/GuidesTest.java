package myrmex.jobs;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs every command and query of the guides, on generated data under the names that they use. */
class GuidesTest {
  private static final Path HOME = Path.of("..").toAbsolutePath();

  /** A block of code, and the output that the guide shows after it. */
  private static final Pattern STEP =
      Pattern.compile("(?s)```(sh|sql)\n(.*?)```\n(?:\n```text\n(.*?)```)?");

  private static final Set<String> BEFORE_A_PATH =
      Set.of(
          "--input", "--out", "--etc", "--hosts", "--vms", "--from", "--check", "report", "--model",
          "--jobs");

  private static final String SMALL_ROOM = " --racks 1 --servers-per-rack 8 --largest-job 48";

  /** Smaller budgets for the commands that would take minutes. */
  private static final Map<String, String> BRIEFLY =
      Map.of(
          "thermal fit",
          "--steps 50",
          "thermal train",
          "--rounds 1 --episodes 1 --steps 5" + SMALL_ROOM,
          "thermal evaluate",
          "--seeds 1" + SMALL_ROOM);

  /** Those that the example files of the VM operator's guide name. */
  private static final List<String> GUIDE_VMS = List.of("vm1", "vm11", "vm31", "vm51");

  @TempDir private Path folder;

  @Test
  void hpcAdministrator() throws Exception {
    myrmex("generate", "--format", "slurm", "--rows", 2000, "--out", folder.resolve("accounting"))
        .assertSucceeded();

    myrmex("generate", "--format", "series", "--rows", 6000, "--out", folder.resolve("telemetry"))
        .assertSucceeded();
    follow("hpc-administrator.md");

    assertThat(folder.resolve("last-week/_SUCCESS")).exists();
  }

  @Test
  void vmOperator() throws Exception {
    Files.createDirectory(folder.resolve("answers"));
    Files.writeString(folder.resolve("answers/cpu_cores.json"), prometheusAnswer(1));
    Files.writeString(folder.resolve("answers/memory_mb.json"), prometheusAnswer(1000));
    Matcher file =
        Pattern.compile("(?s)`(\\w+\\.csv)`:\n\n```csv\n(.*?)```")
            .matcher(Files.readString(HOME.resolve("docs/guides/vm-operator.md")));
    while (file.find()) {
      Files.writeString(folder.resolve(file.group(1)), file.group(2));
    }

    follow("vm-operator.md");

    assertThat(Files.readAllLines(folder.resolve("plan/placement.csv")))
        .hasSize(1 + GUIDE_VMS.size());
    assertThat(Files.readAllLines(folder.resolve("plan/moves.csv"))).hasSizeGreaterThan(1);
  }

  /** A day of noise between this and its double. */
  private static String prometheusAnswer(double least) {
    Random random = new Random(1);
    return GUIDE_VMS.stream()
        .map(
            vm ->
                IntStream.range(0, 288)
                    .mapToObj(
                        step ->
                            "[%d,'%s']".formatted(300 * step, least * (1 + random.nextDouble())))
                    .collect(
                        Collectors.joining(
                            ",", "{'metric':{'domain':'" + vm + "'},'values':[", "]}")))
        .collect(
            Collectors.joining(
                ",", "{'status':'success','data':{'resultType':'matrix','result':[", "]}}"))
        .replace('\'', '"');
  }

  @Test
  void researcher() throws Exception {
    Files.writeString(
        folder.resolve("u_i_hihi.0"),
        new Random(1)
            .doubles(12 * 3, 1, 100)
            .mapToObj(Double::toString)
            .collect(Collectors.joining("\n", "12 3\n", "\n")));

    follow("researcher.md");

    assertThat(folder.resolve("verdict/assignment.csv"))
        .hasSameTextualContentAs(folder.resolve("sufferage/assignment.csv"));
  }

  private void follow(String guide) throws Exception {
    Matcher step = STEP.matcher(Files.readString(HOME.resolve("docs/guides").resolve(guide)));
    while (step.find()) {
      if (step.group(1).equals("sql")) {
        assertThat(columnsOf(step.group(2)))
            .containsExactly(step.group(3).lines().findFirst().orElseThrow().strip().split(" +"));
        continue;
      }
      for (String line : step.group(2).lines().toList()) {
        String more = BRIEFLY.getOrDefault(line.replaceFirst("bin/myrmex (\\S+ \\S+).*", "$1"), "");
        run(List.of((line + " " + more).split(" +")));
      }
    }
  }

  private void run(List<String> words) throws IOException, InterruptedException {
    if (words.get(0).equals("bin/myrmex")) {
      List<Object> args = new ArrayList<>();
      for (int i = 1; i < words.size(); i++) {
        String before = words.get(i - 1);
        boolean isPath =
            BEFORE_A_PATH.contains(before)
                || (before.equals("--policy") && words.contains("thermal"));
        args.add(isPath ? folder.resolve(words.get(i)) : words.get(i));
      }
      myrmex(args.toArray()).assertSucceeded();
      return;
    }
    Process process =
        new ProcessBuilder(
                words.stream()
                    .map(word -> word.startsWith("docs/") ? HOME.resolve(word).toString() : word)
                    .toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private List<String> columnsOf(String query) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet rows =
            statement.executeQuery(
                query.replaceAll("(from (?:read_json\\()?')", "$1" + folder + "/"))) {
      assertThat(rows.next()).as("a row from " + query).isTrue();
      List<String> columns = new ArrayList<>();
      for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
        columns.add(rows.getMetaData().getColumnLabel(column));
      }
      return columns;
    }
  }
}
