package myrmex.jobs.thermal;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code thermal advise} on a room in which n3 runs hot, and the last server barely reports. */
class AdviseTest {
  private static final int SERVERS = 10;

  @TempDir private static Path shared;
  private static Path model;

  @TempDir private Path folder;

  @BeforeAll
  static void learnARoom() throws IOException {
    model = fit(shared, "new1", 300);
  }

  private static Path fit(Path place, String lastName, int steps) throws IOException {
    Random random = new Random(1);
    List<String> rows =
        new ArrayList<>(List.of("time,node,cpu_pct,power_w,cpu_temp_c,inlet_temp_c"));
    for (int server = 0; server <= SERVERS; server++) {
      for (int point = 0; point < (server == SERVERS ? 5 : 300); point++) {
        int load = (point + 7 * server) / 25 % 2;
        double inlet = 20 + 1.5 * Math.sin(point / 20.0);
        rows.add(
            String.format(
                Locale.ROOT,
                "%d,%s,%d,%.1f,%.1f,%.1f",
                1_600_000_200 + 600 * point,
                server == SERVERS ? lastName : "n" + server,
                100 * load,
                80 + (170 - server) * load + 2 * inlet + random.nextGaussian(),
                (server == 3 ? 35 : 20) + 35 * load + inlet + 0.3 * random.nextGaussian(),
                inlet));
      }
    }
    Path csv = Files.write(place.resolve("telemetry.csv"), rows);
    Path tables = place.resolve("tables");
    Path room = place.resolve("room");
    myrmex("ingest", "--input", csv, "--out", tables).assertSucceeded();
    myrmex("thermal", "fit", "--input", tables, "--steps", steps, "--out", room).assertSucceeded();
    return room;
  }

  private Path out() {
    return folder.resolve("advice");
  }

  private Outcome advise(Path room, Object... options) {
    return myrmex(
        Stream.concat(
                Stream.of("thermal", "advise", "--model", room, "--out", out()), Stream.of(options))
            .toArray());
  }

  @Test
  void fitStoresTheEffectOfTheInlet() throws IOException {
    JsonNode effect = Outcome.summary(model).at("/inlet/effect");
    assertThat(effect.get("degrees_fitted").asBoolean()).isTrue();
    assertThat(effect.get("watts_per_c").asDouble()).isCloseTo(2, within(0.1));
    assertThat(effect.get("degrees_per_c").asDouble()).isCloseTo(1, within(0.05));
  }

  @Test
  void slurmGetsWeightsAndTheHotServerIsNamedEverywhere() throws IOException {
    Outcome advised = advise(model, "--for", "slurm");
    advised.assertSucceeded();
    assertThat(advised.out()).contains("simulated saving", "hotter than its peers");
    assertThat(Files.readAllLines(out().resolve("nodes.conf")))
        .filteredOn(line -> !line.startsWith("#"))
        .hasSize(SERVERS + 1)
        .endsWith("NodeName=n3 Weight=10", "NodeName=new1 Weight=11");
    assertThat(out().resolve("ranking.csv")).content().endsWith("11,new1,11,11,,,,unlearned\n");
    assertThat(out().resolve("inspect.csv")).content().contains("\nn3,hotter,");
    JsonNode summary = Outcome.summary(out());
    assertThat(summary.get("servers").asInt()).isEqualTo(SERVERS);
    assertThat(summary.get("hot_servers").asInt()).isEqualTo(1);
    assertThat(summary.at("/inspection/suspects/0/reason").asText()).isEqualTo("hotter");
    assertThat(summary.at("/steady_state/advised/hot_spots").asDouble()).isZero();
    assertThat(summary.at("/steady_state/even_spread/hot_spots").asDouble()).isEqualTo(0.6);

    myrmex("report", out()).assertSucceeded();
    assertThat(out().resolve("report.html"))
        .content()
        .contains("Advice for the scheduler", "hotter than its peers");
  }

  @Test
  void aFolderWithoutFindingsIsJudgedByItsModel() throws IOException {
    Path earlier = Files.createDirectory(folder.resolve("earlier"));
    for (String file : List.of("model.json", "summary.json")) {
      Files.copy(model.resolve(file), earlier.resolve(file));
    }
    Outcome advised = advise(earlier, "--for", "pbs");
    advised.assertSucceeded();
    assertThat(advised.out()).contains("drift needs a new thermal fit");
    assertThat(Outcome.text(out(), "/inspection/suspects/0/server")).isEqualTo("n3");
    assertThat(out().resolve("nodes.qmgr"))
        .content()
        .contains("set node n3 priority = 2\n", "set node new1 priority = 1\n");
  }

  @Test
  void itsOwnFileIsNotTakenForTheSites() throws IOException {
    advise(model, "--for", "slurm").assertSucceeded();
    Path applied = Files.copy(out().resolve("nodes.conf"), folder.resolve("nodes.conf"));
    advise(model, "--for", "slurm", "--nodes", applied, "--overwrite")
        .assertRefused("original NodeName lines");
  }

  @Test
  void aNameThatSlurmWouldMisreadLeavesNoFile() throws IOException {
    advise(fit(folder, "n[1-4]", 1), "--for", "slurm").assertRefused("\"n[1-4]\"");
    assertThat(out()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "--tiers, 0, from 1 to 500",
    "--load, 60, from 0.01 to 1",
    "--watts-per-degree, NaN, from 0 to 1000",
    "--nodes, slurm.conf, only with --for slurm"
  })
  void badOptionsAreRefused(String option, String value, String message) {
    advise(model, "--for", "pbs", option, value).assertRefused(option, message);
  }
}
