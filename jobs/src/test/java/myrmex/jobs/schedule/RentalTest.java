package myrmex.jobs.schedule;

import static myrmex.jobs.Outcome.myrmex;
import static myrmex.jobs.schedule.Site.ON_FLEET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RentalTest {
  private static final String FLEET = "type,count,speed,cpu,memory,price\n";
  private static final String STEPS = "--steps 20000 --ants 4 --islands 1 --rounds 2 ";

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
  }

  private List<Double> numbers(String file, String column) throws IOException {
    return site.column("plan", file, column).stream().map(Double::valueOf).toList();
  }

  @Test
  void aDeadlineSaysHowManyToRentAndForHowLong() throws IOException {
    site.withOneCoreTasks(64).write("fleet.csv", FLEET + "big,10,1,16,64,0.80\n");

    Outcome outcome = site.run("plan", ON_FLEET + "--billing 1h --objective cost --deadline 2h");

    outcome.assertSucceeded();
    JsonNode summary = Outcome.summary(site.folder().resolve("plan"));
    assertThat(summary.get("cost").asDouble()).isEqualTo(3.2, within(1e-9));
    assertThat(summary.get("cost_gap").asDouble()).isZero();
    assertThat(summary.at("/rental/0/type").asText()).isEqualTo("big");
    assertThat(summary.at("/rental/0/paid").asDouble()).isEqualTo(4 * 3600);
    assertThat(summary.has("frontier")).isFalse();
    assertThat(outcome.out()).containsPattern("rent big +4 VMs for 1 h each: 3.2");
    assertThat(Files.readAllLines(site.folder().resolve("plan/rentals.csv")))
        .containsExactly(
            "machine,vm_type,from,until,periods,paid_hours,cost",
            "big-0,big,0,3600,1,1,0.8",
            "big-1,big,0,3600,1,1,0.8",
            "big-2,big,0,3600,1,1,0.8",
            "big-3,big,0,3600,1,1,0.8");
  }

  @ParameterizedTest
  @CsvSource({"2.3h,8280", "1.15h,4140", "4.1m,246"})
  void aTaskOfExactlyADecimalTimeMeetsThatDeadlineInOnePeriod(String time, int seconds)
      throws IOException {
    site.write("tasks.csv", "id,duration\nt," + seconds + "\n");
    site.write("fleet.csv", FLEET + "vm,1,1,1,1,3600\n");

    JsonNode summary =
        site.summary(
            "plan", ON_FLEET + "--objective cost --deadline " + time + " --billing " + time);

    assertThat(summary.get("cost").asDouble()).isEqualTo(seconds);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "release", "after"})
  void withoutADeadlineCostIsSetAgainstMakespan(String column) throws IOException {
    site.withRandomTasks(80, column.isEmpty() ? new String[0] : new String[] {column})
        .write("fleet.csv", FLEET + "=slow,12,1,4,8,1\n<b>fast,12,2,8,12,9\n");

    JsonNode summary = site.summary("plan", ON_FLEET + STEPS + "--billing 1h");

    double cost = summary.get("cost").asDouble();
    assertThat(numbers("rentals.csv", "cost").stream().mapToDouble(each -> each).sum())
        .isEqualTo(cost, within(1e-9));
    List<Double> costs = numbers("frontier.csv", "cost");
    assertThat(costs).hasSizeBetween(4, 10).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(numbers("frontier.csv", "cost_lower_bound"))
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(costs).doesNotHaveDuplicates().hasSameSizeAs(summary.get("frontier"));
    assertThat(numbers("frontier.csv", "makespan")).isSorted().doesNotHaveDuplicates();
    assertThat(summary.at("/frontier/0/makespan").asDouble())
        .isLessThanOrEqualTo(summary.get("makespan").asDouble());
    assertThat(site.column("plan", "rentals.csv", "vm_type")).doesNotContain("=slow");

    JsonNode again = site.summary("again", ON_FLEET + STEPS + "--billing 1h");
    assertThat(again.get("frontier")).isEqualTo(summary.get("frontier"));

    Path page = site.folder().resolve("plan");
    myrmex("report", page).assertSucceeded();
    assertThat(Files.readString(page.resolve("report.html")))
        .contains("What to rent", "Cost against makespan", "&lt;b&gt;fast")
        .doesNotContain("<b>fast");
  }

  @Test
  void theShortestScheduleRentsNoMoreThanItNeeds() throws IOException {
    StringBuilder tasks = new StringBuilder("id,duration\nlong,3000\n");
    for (int task = 0; task < 200; task++) {
      tasks.append('t').append(task).append(",300\n");
    }
    site.write("tasks.csv", tasks.toString()).write("fleet.csv", FLEET + "vm,201,1,1,1,1\n");

    JsonNode summary = site.summary("plan", ON_FLEET + STEPS + "--billing 1h");

    assertThat(summary.get("makespan").asDouble()).isEqualTo(3000);
    assertThat(summary.get("gap").asDouble()).isZero();
    assertThat(summary.at("/rental/0/vms").asInt()).isEqualTo(21);
  }

  @Test
  void aMatrixIsRentedInItsOwnUnit() throws IOException {
    site.write("times.txt", "3 2\n4 8\n4 8\n8 4\n");

    JsonNode summary =
        site.summary(
            "plan", "--etc @/times.txt --prices 1,3 --billing 10 --objective cost --deadline 16");

    assertThat(summary.get("cost").asDouble()).isEqualTo(20);
    assertThat(summary.at("/rental/0/type").asText()).isEqualTo("machine 0");
    assertThat(site.column("plan", "rentals.csv", "periods")).containsExactly("2");
    assertThat(site.column("plan", "rentals.csv", "paid_hours")).containsExactly("");
  }

  @Test
  void aBaselineHasItsRentalAndNoFrontier() throws IOException {
    site.withRandomTasks(20);

    JsonNode billed = site.summary("plan", ON_FLEET + "--algorithm min-min --billing 1h");
    JsonNode plain = site.summary("plain", ON_FLEET + "--algorithm min-min");

    assertThat(billed.get("rental")).hasSize(2);
    assertThat(site.folder().resolve("plan/frontier.csv")).doesNotExist();
    assertThat(plain.has("rental")).isFalse();
    assertThat(site.folder().resolve("plain/rentals.csv")).doesNotExist();
  }
}
