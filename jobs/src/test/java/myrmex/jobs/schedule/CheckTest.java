package myrmex.jobs.schedule;

import static myrmex.jobs.schedule.Site.ON_FLEET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
  private static final String CHECK = ON_FLEET + "--check @/theirs.csv ";

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) throws IOException {
    site =
        new Site(folder)
            .write("fleet.csv", "type,count,speed,cpu,memory,price\nvm,2,1,2,2,1\ntiny,1,1,1,1,1\n")
            .write(
                "tasks.csv", "id,duration,cpu,release,after\n=a,10,2,,\nb,20,1,5,\n'+c,30,1,,b\n");
  }

  @Test
  void ourOwnAssignmentComesBackUnchanged() throws IOException {
    JsonNode own = site.summary("own", ON_FLEET + "--algorithm heft");
    JsonNode checked = site.summary("checked", ON_FLEET + "--check @/own/assignment.csv");

    assertThat(site.column("own", "assignment.csv", "task")).containsExactly("'=a", "b", "''+c");
    assertThat(site.assignment("checked")).hasSameBinaryContentAs(site.assignment("own"));
    for (String key : List.of("makespan", "lower_bound", "gap", "cost", "min_min")) {
      assertThat(checked.get(key)).isNotNull().isEqualTo(own.get(key));
    }
    assertThat(checked.at("/settings/algorithm").asText()).isEqualTo("check");
  }

  @Test
  void withoutStartsTasksGoInTheFilesOrderButAfterTheirParents() throws IOException {
    site.write("theirs.csv", "Machine;Task\nvm-0;''+c\nvm-0;b\nvm-0;=a\n");

    JsonNode summary = site.summary("checked", CHECK);

    assertThat(site.column("checked", "assignment.csv", "start")).containsExactly("55", "5", "25");
    assertThat(summary.get("makespan").asDouble()).isEqualTo(65);
    assertThat(summary.get("lower_bound").asDouble()).isEqualTo(55, within(1e-6));
  }

  @Test
  void anAccentMayBeACharacterOfItsOwn() throws IOException {
    site.write("tasks.csv", "id,duration\nMüller,5\n")
        .write("theirs.csv", "task,machine\nMu\u0308ller,vm-1\n");
    site.run("checked", CHECK).assertSucceeded();
    assertThat(site.column("checked", "assignment.csv", "machine")).containsExactly("vm-1");
  }

  @Test
  void aMatrixKeepsTheIdleTimeOfItsScheduleAndGetsTheBoundOfItsPrices() throws IOException {
    site.write("times.txt", "3 2\n4 8\n4 8\n8 4.5\n")
        .write("theirs.csv", "task,machine,start\n0,0,0\n1.0,0.0,6\n2,1,0\n");

    JsonNode summary = site.summary("checked", "--etc @/times.txt --check @/theirs.csv");

    JsonNode baseline = site.summary("baseline", "--etc @/times.txt --algorithm min-min");
    assertThat(summary.get("makespan").asDouble()).isEqualTo(10);
    assertThat(summary.get("lower_bound")).isEqualTo(baseline.get("lower_bound"));
    assertThat(site.column("checked", "machines.csv", "load")).containsExactly("8", "4.5");
  }

  @Test
  void roundedStartsAreForgivenAndPutRight() throws IOException {
    site.withRandomTasks(200, "after");
    double makespan = site.summary("own", ON_FLEET + "--algorithm heft").get("makespan").asDouble();
    List<String> machines = site.column("own", "assignment.csv", "machine");
    List<String> starts = site.column("own", "assignment.csv", "start");
    StringBuilder rounded = new StringBuilder("task,machine,start\n");
    for (int task = 0; task < starts.size(); task++) {
      double start = Double.parseDouble(starts.get(task));
      rounded.append(String.format(Locale.ROOT, "t%d,%s,%.3f\n", task, machines.get(task), start));
    }

    JsonNode summary = site.write("theirs.csv", rounded.toString()).summary("checked", CHECK);

    assertThat(summary.at("/checked/tolerance").asDouble()).isEqualTo(0.001);
    assertThat(summary.get("makespan").asDouble()).isEqualTo(makespan, within(0.001));
    JsonNode again = site.summary("again", ON_FLEET + "--check @/checked/assignment.csv");
    assertThat(again.at("/checked/tolerance").asDouble()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "=a,vm-0,0 b,vm-0,9 ''+c,vm-1,40|`when task \"b\" starts at 9, the 2 tasks on \"vm-0\" need more CPU`",
        "=a,vm-0,0 b,vm-0,9.9 ''+c,vm-1,40|need more CPU",
        "=a,vm-0,0 b,vm-0,9.997 ''+c,vm-1,40|need more CPU",
        "=a,vm-0,0 b,vm-1,4 ''+c,vm-1,40|before its release at 5",
        "=a,vm-0,0 b,vm-1,5 ''+c,vm-1,24|before its parent \"b\" ends at 25",
        "=a,tiny-0,0 b,vm-1,5 ''+c,vm-1,25|task \"=a\" does not fit \"tiny-0\"",
        "=a,vm-0,0|has no row for task \"b\", nor for 1 more",
        "b,vm-0,5 b,vm-1,5|line 3: task \"b\" is on line 2 too",
        "z,vm-0,0|line 2: there is no task \"z\"",
        "b,vm-2,5|line 2: there is no machine \"vm-2\"",
        "b,vm-0,|line 2: start is empty",
        "b,vm-0,-1|it must be 0 or more"
      })
  void aFaultIsNamed(String rows, String message) throws IOException {
    site.write("theirs.csv", "task,machine,start\n" + rows.replace(' ', '\n'));

    site.run("checked", CHECK).assertRefused("theirs.csv", message);

    assertThat(site.folder().resolve("checked")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"start_time", "Start (s)", "strat"})
  void startsUnderAnotherNameAreNotPassedOver(String column) throws IOException {
    site.write("theirs.csv", "task,machine," + column + "\nb,vm-0,5\n");
    site.run("checked", CHECK).assertRefused("would be ignored");
  }

  @Test
  void aScheduleForACostMustMeetTheDeadline() throws IOException {
    site.write("theirs.csv", "task,machine,start\n=a,vm-0,0\nb,vm-1,5\n''+c,vm-1,70\n");
    String cost = CHECK + "--billing 1m --objective cost --deadline ";

    site.run("late", cost + 99).assertRefused("ends at 100, after the deadline of 99");

    JsonNode summary = site.summary("checked", cost + 100);
    assertThat(summary.get("cost").asDouble()).isEqualTo(3 / 60.0, within(1e-12));
    assertThat(summary.get("cost_lower_bound").asDouble()).isPositive().isLessThan(3 / 60.0);
  }
}
