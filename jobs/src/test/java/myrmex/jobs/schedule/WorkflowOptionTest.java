package myrmex.jobs.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkflowOptionTest {
  /** Task 1 is quickest on machine 0, but sending its data to task 2 loses more than that gains. */
  private static final String MATRIX = "--workflow @/matrix.json ";

  private static final String DAX =
      """
      <adag xmlns="http://pegasus.isi.edu/schema/DAX" version="2.1">
        <job id="split" runtime="-3"/>
        <job id="left" runtime="60"/>
        <job id="right" runtime="60"/>
        <child ref="left"><parent ref="split"/></child>
        <child ref="right"><parent ref="split"/></child>
      </adag>
      """;

  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) throws IOException {
    site =
        new Site(folder)
            .write("matrix.json", "{\"cost\": [[1, 3], [20, 2]], \"edges\": [[1, 2, 10]]}")
            .write("flow.dax", DAX)
            .write("fleet.csv", "type,count,speed,cpu,memory,price\nvm,2,2,8,8,1\n");
  }

  @Test
  void theColonyBeatsHeftOnACostMatrixAndProvesIt() throws IOException {
    JsonNode heft = site.summary("heft", MATRIX + "--algorithm heft");
    JsonNode colony = site.summary("colony", MATRIX + "--steps 100 --prices 1,3");

    assertThat(heft.get("makespan").asDouble()).isEqualTo(13);
    assertThat(colony.get("makespan").asDouble()).isEqualTo(5);
    assertThat(colony.get("gap").asDouble()).isZero();
    assertThat(colony.get("cost").asDouble()).isEqualTo(15);
    assertThat(site.column("colony", "assignment.csv", "task")).containsExactly("1", "2");
  }

  @Test
  void aDaxRunsOnTheFleetAndItsNegativeTimesAreCounted() throws IOException {
    String dax = "--workflow @/flow.dax --fleet @/fleet.csv --steps 100 ";
    site.run("plan", dax).assertRefused("split", "--negative-as-zero");

    JsonNode summary = site.summary("plan", dax + "--negative-as-zero");

    assertThat(summary.get("makespan").asDouble()).isEqualTo(30);
    assertThat(summary.get("negative_as_zero").asInt()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--fleet @/fleet.csv|leave out --fleet",
        "--arrivals|a workflow has no release times",
        "--since 5|--since and --until go with --tasks",
        "--algorithm acs|independent tasks",
        "--device gpu|runs on the CPU only"
      })
  void whatMeansNothingIsRefused(String options, String message) {
    site.run("plan", MATRIX + options).assertRefused(message);
  }
}
