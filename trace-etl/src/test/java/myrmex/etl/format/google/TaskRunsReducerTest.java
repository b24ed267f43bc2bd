package myrmex.etl.format.google;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.etl.Rows;
import myrmex.etl.TaskDriver;
import myrmex.etl.format.google2011.Google2011Reader;
import myrmex.etl.format.google2011.Google2011Table;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.mapreduce.SortKey;
import myrmex.etl.mapreduce.TableOutput;
import myrmex.etl.schema.TaskEventType;
import myrmex.etl.schema.TaskRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableWriter;
import myrmex.etl.text.LineParser;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskRunsReducerTest {
  private static final Table EVENTS = Google2011Table.TASK_EVENTS.table();

  @TempDir java.nio.file.Path folder;

  /** An event of task 0 of job 1, from "time type" or "time type machine". */
  private static String line(String event) {
    String[] words = (event + " ").split(" ", -1);
    int code = List.of(TaskEventType.values()).indexOf(TaskEventType.valueOf(words[1]));
    return "%s,,1,0,%s,%d,u,0,0,0.5,0.25,,0".formatted(words[0], words[2], code);
  }

  /** The runs of these events as "run machine start end duration outcome start_cut end_cut". */
  private List<String> runs(String... events) throws Exception {
    return rows(List.of(Stream.of(events).map(TaskRunsReducerTest::line).toList())).stream()
        .map(
            row -> row.subList(2, 10).stream().map(value -> value == null ? "-" : value.toString()))
        .map(values -> values.collect(Collectors.joining(" ")))
        .toList();
  }

  /** Maps the shards last to first, as a cluster may, and reduces all that comes out. */
  private List<List<Object>> rows(List<List<String>> shards) throws Exception {
    Job job = Job.getInstance();
    Path root = new Path(folder.toUri());
    int files = 0;
    LineParser parser = Rows.parserOf(Google2011Table.TASK_EVENTS);
    for (List<String> shard : shards) {
      Path file = new Path(root, "task_events/" + Dataset.fileName(files++));
      try (TableWriter writer = new TableWriter(job.getConfiguration(), file, EVENTS)) {
        for (String line : shard) {
          writer.write((Row) Rows.parse(parser, line));
        }
      }
    }
    RowInput.configure(job, Google2011Reader.taskEvents(new Dataset(job.getConfiguration(), root)));
    FileOutputFormat.setOutputPath(job, new Path(root, "out"));

    List<TaskDriver.Pair> shuffled = new ArrayList<>();
    for (InputSplit split : new RowInput().getSplits(job)) {
      TaskDriver.map(
          new TaskEvents(),
          new RowInput(),
          split,
          TaskDriver.attempt(job.getConfiguration(), 0),
          (key, event) -> shuffled.add(0, TaskDriver.Pair.of(key, event)));
    }
    List<List<Object>> rows = new ArrayList<>();
    TaskDriver.reduce(
        new TaskRunsReducer(),
        shuffled,
        SortKey.class,
        Row.class,
        new SortKey.Order(),
        new SortKey.SameGroup(),
        (table, row) -> {
          if (table.equals(TaskRuns.TABLE) && row != TableOutput.NO_ROW) {
            rows.add(Rows.values(table, row));
          }
        });
    return rows;
  }

  @ParameterizedTest
  @ValueSource(strings = {"evict", "fail", "finish", "kill", "lost"})
  void aRunLastsFromItsScheduleToItsEnd(String outcome) throws Exception {
    String end = "50 " + outcome.toUpperCase(Locale.ROOT);
    assertThat(runs("10 SUBMIT", "20 SCHEDULE 7", "30 UPDATE_RUNNING 7", end))
        .containsExactly("0 7 20 50 30 " + outcome + " false false");
  }

  @Test
  void eventsAreSortedByTimeAndThenKeepFileOrder() throws Exception {
    assertThat(runs("30 EVICT 7", "30 SUBMIT", "30 SCHEDULE 8", "30 FINISH 8", "20 SCHEDULE 7"))
        .containsExactly("0 7 20 30 10 evict false false", "1 8 30 30 0 finish false false");
  }

  @Test
  void aRepeatedEventCountsOnce() throws Exception {
    assertThat(runs("20 SCHEDULE 7", "30 FINISH 7", "20 SCHEDULE 7", "30 FINISH 7"))
        .containsExactly("0 7 20 30 10 finish false false");
  }

  /** Each slice is a range of the events, and a + joins two in one file. */
  @ParameterizedTest
  @ValueSource(
      strings = {"0-4 1-5", "0-4+1-5", "0-3 2-5", "2-5 0-3", "0-5 0-3", "0-5 2-3 1-4", "0-5+0-5"})
  void slicesThatShareEventsOfOneMicrosecondInventNoRun(String slices) throws Exception {
    List<String> events =
        List.of("20 SCHEDULE 7", "30 EVICT 7", "30 SUBMIT", "30 SCHEDULE 8", "40 FINISH 8");
    List<List<String>> files = new ArrayList<>();
    for (String file : slices.split(" ", -1)) {
      files.add(
          Stream.of(file.split("\\+", -1))
              .flatMap(r -> events.subList(r.charAt(0) - '0', r.charAt(2) - '0').stream())
              .map(TaskRunsReducerTest::line)
              .toList());
    }
    assertThat(rows(files))
        .extracting(row -> row.subList(3, 8).toString())
        .containsExactly("[7, 20, 30, 10, evict]", "[8, 30, 40, 10, finish]");
  }

  @Test
  void aTieAcrossShardsKeepsShardOrder() throws Exception {
    List<String> first = List.of(line("5 SUBMIT"), line("20 SCHEDULE 7"), line("30 FAIL 7"));
    List<String> second = List.of(line("30 SCHEDULE 8"), line("40 FINISH 8"));
    assertThat(rows(List.of(first, second)))
        .extracting(row -> row.get(7))
        .containsExactly("fail", "finish");
  }

  @Test
  void aPendingTaskThatIsKilledOrEvictedDidNotRun() throws Exception {
    assertThat(runs("5 KILL", "10 SUBMIT", "20 EVICT 7", "20 SUBMIT", "30 KILL 7")).isEmpty();
  }

  @Test
  void theTracesOwnEdgesAreMarked() throws Exception {
    assertThat(runs("0 SCHEDULE 7", "30 EVICT 7", "40 SCHEDULE 8", Long.MAX_VALUE + " KILL 8"))
        .containsExactly("0 7 - 30 - evict true false", "1 8 40 - - kill false true");
  }

  @Test
  void theEdgesOfASliceAreMarked() throws Exception {
    assertThat(runs("30 KILL 7", "30 SUBMIT", "40 SCHEDULE 8"))
        .containsExactly("0 7 - 30 - kill true false", "1 8 40 - - running false true");
  }

  @Test
  void anUpdateShowsARunThatSpansTheWholeSlice() throws Exception {
    assertThat(runs("30 UPDATE_RUNNING 7")).containsExactly("0 7 - - - running true true");
  }

  @Test
  void aMissingShardLeavesRunsWithOneEnd() throws Exception {
    assertThat(runs("10 SCHEDULE 7", "20 SCHEDULE 8", "30 FAIL 8", "30 SUBMIT", "90 FINISH 9"))
        .containsExactly(
            "0 7 10 - - unknown false true",
            "1 8 20 30 10 fail false false",
            "2 9 - 90 - finish true false");
  }

  @Test
  void eachTaskHasItsOwnRunsWithTheRequestsOfTheScheduleEvent() throws Exception {
    List<String> lines =
        List.of(
            "10,,9000000001,1,7,1,u,2,9,0.5,,0,0",
            "11,,9000000001,0,8,1,u,1,0,0.125,0.25,1e-05,0",
            "20,,9000000001,1,7,4,u,0,0,0.75,0.75,0.75,0");
    assertThat(rows(List.of(lines)))
        .containsExactly(
            Arrays.asList(
                9000000001L,
                0,
                0,
                8L,
                11L,
                null,
                null,
                "running",
                false,
                true,
                1,
                0,
                0.125,
                0.25,
                1e-5),
            Arrays.asList(
                9000000001L,
                1,
                0,
                7L,
                10L,
                20L,
                10L,
                "finish",
                false,
                false,
                2,
                9,
                0.5,
                null,
                0.0));
  }
}
