package myrmex.jobs.report;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GanttTest {
  @TempDir private Path folder;

  private JsonNode chart(String tasks, String fleet, Object... options) throws IOException {
    Path plan = folder.resolve("plan");
    Stream<Object> fixed =
        Stream.of(
            "schedule",
            "--tasks",
            Files.writeString(folder.resolve("t.csv"), "id,duration,cpu,memory\n" + tasks),
            "--fleet",
            Files.writeString(
                folder.resolve("f.csv"), "type,count,speed,cpu,memory,price\n" + fleet),
            "--out",
            plan);
    myrmex(Stream.concat(fixed, Stream.of(options)).toArray()).assertSucceeded();
    myrmex("report", plan).assertSucceeded();
    String data =
        StringUtils.substringBetween(
            Files.readString(plan.resolve("report.html")), "data-chart=\"", "\"");
    return new ObjectMapper().readTree(StringEscapeUtils.unescapeHtml4(data));
  }

  private static List<JsonNode> points(JsonNode chart, String style) {
    List<JsonNode> points = new ArrayList<>();
    for (JsonNode series : chart.get("series")) {
      if (series.get("style").asText().equals(style)) {
        series.get("points").forEach(points::add);
      }
    }
    return points;
  }

  private static String alike(int tasks, String cells) {
    return IntStream.range(0, tasks)
        .mapToObj(task -> "t" + task + cells)
        .collect(Collectors.joining("\n"));
  }

  @Test
  void tasksThatShareAVmLieSideBySideUnderTheBoundAndTheDeadline() throws IOException {
    JsonNode chart =
        chart(
            alike(4, ",10,1,1"),
            "used,1,1,2,2,1\ntiny,1,1,0.5,0.5,1",
            "--objective",
            "cost",
            "--deadline",
            25,
            "--steps",
            100);

    assertThat(points(chart, "BOXES"))
        .map(bar -> bar.get(1) + " to " + bar.get(2) + " at " + bar.get(3))
        .containsExactlyInAnyOrder(
            "0.0 to 10.0 at 0.25",
            "0.0 to 10.0 at 1.5",
            "10.0 to 20.0 at 0.25",
            "10.0 to 20.0 at 1.5");
    assertThat(points(chart, "ROWS")).map(row -> row.get(0).asText()).containsExactly("used-0");
    assertThat(points(chart, "MARK"))
        .map(mark -> mark.get(1).asDouble())
        .hasSize(2)
        .satisfies(marks -> assertThat(marks.get(0)).isBetween(10.0, 20.0))
        .endsWith(25.0);
    assertThat(chart.get("caption").asText()).contains("1 idle VM is left out");
  }

  @Test
  void aTaskWithoutRequestsFillsItsRow() throws IOException {
    JsonNode chart =
        chart(alike(2, ",10,1,1") + "\nwhole,5,,", "vm,1,1,2,2,1", "--algorithm", "mct");

    assertThat(points(chart, "BOXES"))
        .map(bar -> bar.get(0).asText() + " " + bar.get(3) + " to " + bar.get(4))
        .containsExactlyInAnyOrder("t0 0.25 to 1.5", "t1 1.5 to 2.75", "whole 0.25 to 2.75");
  }

  /** Each task holds 60% of a VM's memory, so one runs on each. The small one lets them share. */
  @Test
  void aLargeScheduleIsShadedByTheFullerResource() throws IOException {
    JsonNode chart =
        chart(alike(3000, ",10,1,6") + "\nsmall,10,1,1", "vm,3000,1,10,10,1", "--algorithm", "mct");

    assertThat(points(chart, "ROWS")).hasSize(100);
    assertThat(points(chart, "BOXES"))
        .hasSize(100)
        .allMatch(box -> box.get(2).asDouble() == 10 && box.get(5).asDouble() == 0.6);
    assertThat(chart.get("caption").asText()).contains("the mean of up to 30 VMs");
  }
}
