package myrmex.jobs.schedule;

import static myrmex.jobs.schedule.Site.ON_FLEET;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tasks' own deadlines and elastic prices, where tasks share VMs. */
class DeadlinesAndPricesTest {
  private static final String STEPS = "--steps 300 --ants 2 --islands 1 --rounds 1 ";

  private Site site;

  /** Two VMs that each hold four of the 32 tasks. The last six are due after the first hour. */
  @BeforeEach
  void makeSite(@TempDir Path folder) throws IOException {
    site = new Site(folder);
    site.write("fleet.csv", "type,count,speed,cpu,memory,price\ncheap,1,1,4,4,1\ndear,1,1,4,4,2\n");
    site.write(
        "tasks.csv",
        IntStream.range(0, 32)
            .mapToObj(i -> "t" + i + ",3600,1," + (i < 26 ? "" : "3600") + "\n")
            .collect(Collectors.joining("", "id,duration,cpu,deadline\n", "")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--objective cost --deadline 4h --billing 1h"})
  void urgentTasksAreOnTimeAtNoLoss(String goal) throws IOException {
    JsonNode summary = site.summary("plan", ON_FLEET + STEPS + goal);

    assertThat(summary.at("/min_min/sla_violations").asInt()).isEqualTo(6);
    assertThat(summary.get("sla_violations").asInt()).isZero();
    assertThat(summary.get("makespan").asDouble()).isEqualTo(4 * 3600);
    assertThat(site.column("plan", "assignment.csv", "lateness")).containsOnly("0");
  }

  @Test
  void usersAtElasticPricesShareVmsToo() throws IOException {
    JsonNode effect =
        site.summary("plan", ON_FLEET + STEPS + "--elasticity 1").get("elastic_prices");

    // At fixed prices, the first 26 queue for the cheap VM.
    assertThat(effect.at("/fixed/makespan").asDouble()).isEqualTo(7 * 3600);
    assertThat(effect.at("/elastic/makespan").asDouble()).isLessThan(7 * 3600);
    assertThat(site.column("plan", "prices.csv", "fixed_price")).containsExactly("1", "2");
    assertThat(site.column("plan", "elastic-assignment.csv", "start"))
        .hasSize(32)
        .filteredOn("0"::equals)
        .hasSize(8);
  }
}
