package myrmex.etl.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import myrmex.core.TimeRange;
import myrmex.etl.table.Column;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.Row;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Readers give the rows of a dataset's range, and open no file that lies outside it. */
class TimeRangeTest {
  private static final Table SERIES = SeriesGrid.ofSeconds(10, 0, List.of("cpu")).table();

  @TempDir java.nio.file.Path folder;
  private final Configuration conf = new Configuration();

  private Dataset between(long sinceS, long untilS) {
    return new Dataset(
        conf, new Path(folder.toUri()), new TimeRange(sinceS * 1_000_000, untilS * 1_000_000));
  }

  private Dataset whole() {
    return new Dataset(conf, new Path(folder.toUri()));
  }

  /** Each line has a value for each column, or - for null. */
  private void write(Table table, int number, String... lines) throws IOException {
    try (TableWriter file = new TableWriter(conf, whole().fileOf(table.name(), number), table)) {
      file.addToFooter(table.footer());
      file.addToFooter(Map.of(CurveTable.PARTITION_KEY, "0"));
      for (String line : lines) {
        Row row = new Row(table);
        String[] cells = line.split(" ", -1);
        for (int i = 0; i < cells.length; i++) {
          switch (cells[i].equals("-") ? Column.Kind.BOOLEAN : table.columns().get(i).kind()) {
            case TEXT -> row.setText(i, cells[i]);
            case DOUBLE -> row.setDouble(i, Double.parseDouble(cells[i]));
            case INT, LONG -> row.setLong(i, Long.parseLong(cells[i]));
            case BOOLEAN -> row.setNull(i);
          }
        }
        file.write(row);
      }
    }
  }

  /** Keeps its length, which the manifest knows. */
  private void ruin(String table, int number) throws IOException {
    java.nio.file.Path file = folder.resolve(table).resolve(Dataset.fileName(number));
    Files.write(file, new byte[(int) Files.size(file)]);
  }

  private static List<String> curves(Dataset tables) throws IOException {
    return CurveTable.in(tables, CurveTable.SERIES).orElseThrow().load().stream()
        .map(curve -> curve.name() + Arrays.toString(curve.times()))
        .toList();
  }

  @Test
  void aCurveIsPutTogetherFromTheFilesInRange() throws IOException {
    write(SERIES, 0, "a given 0 1", "a given 10 1", "c given 0 1");
    write(SERIES, 1, "b given 20 1", "c given 20 1", "c given 30 1");
    write(SERIES, 2, "a given 40 1", "c given 40 1");
    List<String> all = List.of("a[0, 10, 40]", "b[20]", "c[0, 20, 30, 40]");
    assertThat(curves(whole())).as("without a manifest").isEqualTo(all);
    assertThat(curves(between(10, 20))).containsExactly("a[10]", "b[20]", "c[20]");

    whole().writeManifest(whole().allFiles());
    assertThat(curves(whole())).isEqualTo(all);
    ruin("series", 0);
    ruin("series", 2);
    assertThat(curves(between(11, 39))).containsExactly("b[20]", "c[20, 30]");
    assertThat(curves(between(31, 39))).isEmpty();
    assertThat(between(11, 39).rows("series")).isEqualTo(8);
    assertThatThrownBy(() -> curves(between(11, 40))).hasMessageContaining("is damaged");
  }

  @Test
  void aJobRunCountsByItsStart() throws IOException {
    Table runs = JobRuns.TABLE.select("job_id", "start_s", "cores");
    write(runs, 0, "early 5 1");
    write(runs, 1, "first 10 1", "undated - 1", "last 20 1", "late 20.5 1");
    whole().writeManifest(whole().allFiles());
    ruin(JobRuns.NAME, 0);

    List<String> jobs = new ArrayList<>();
    JobRuns.read(between(10, 20), run -> jobs.add(run.jobId()));
    assertThat(jobs).containsExactly("first", "last");
  }

  @Test
  void aTaskRunCountsByItsStartThoughThatIsNotRead() throws IOException {
    Table runs = TaskRuns.TABLE.select("job_id", "start_us", "duration_us", "outcome");
    write(runs, 0, "1 9999999 5 finish", "2 10000000 5 finish", "3 20000001 5 finish");

    List<Long> jobs = new ArrayList<>();
    FinishedRuns.read(between(10, 20), run -> jobs.add(run.jobId()));
    assertThat(jobs).containsExactly(2L);
  }

  @Test
  void theMachinesThatArePresentAreAddedAtTheStart() throws IOException {
    Table events =
        new Table(
            MachineEvents.NAME,
            List.of(
                Column.required("machine_id", Column.Kind.LONG),
                Column.required("time_us", Column.Kind.LONG),
                Column.required("event_type", Column.Kind.INT),
                Column.optional("cpu_capacity", Column.Kind.DOUBLE)));
    write(
        events,
        0,
        "1 0 0 1",
        "2 0 0 1",
        "1 5 2 0.5",
        "2 6 1 -",
        "1 15000000 1 -",
        "2 30000000 0 1");

    List<MachineEvents.Event> read = new ArrayList<>();
    MachineEvents.read(between(10, 20), read::add);
    assertThat(read)
        .containsExactly(
            new MachineEvents.Event(1, 10, MachineEvents.Change.ADD, 0.5),
            new MachineEvents.Event(1, 15, MachineEvents.Change.REMOVE, Double.NaN));
  }
}
