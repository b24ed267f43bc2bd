package myrmex.etl.format.slurm.sacct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.Rows;
import myrmex.etl.format.FormatReader;
import myrmex.etl.table.Row;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SacctParserTest {
  private static final Configuration CONF = new Configuration();
  private static final String NEEDED = "JobID|State|Start|End|NCPUS";
  private static final String JOB = "1|COMPLETED|1717200000|1717203600|4";

  @TempDir Path folder;

  private FormatReader.Recognition recognize(String text) throws IOException {
    Files.writeString(folder.resolve("dump"), text + "\n");
    return SacctLayouts.recognize(file(), CONF, null);
  }

  private InputFile file() {
    return new InputFile(
        new org.apache.hadoop.fs.Path(folder.resolve("dump").toUri()), "dump", 1, 0);
  }

  /** Some columns of each row, or the number of a line and why it is rejected. */
  private List<String> read(String text, String... columns) throws IOException {
    FormatReader.Layout layout = (FormatReader.Layout) recognize(text);
    LineParser parser = layout.parser();
    List<String> found = new ArrayList<>();
    Consumer<Row> add =
        row -> {
          List<?> values = Rows.values(SacctRecord.TABLE, row);
          found.add(
              Arrays.stream(columns)
                  .map(name -> plain(values.get(SacctRecord.TABLE.indexOf(name))))
                  .collect(Collectors.joining(" ")));
        };
    try (Lines lines = layout.lines(CONF, file(), SacctParser.LONGEST_LINE)) {
      while (lines.next()) {
        LineParser.Verdict verdict = lines.parseWith(parser);
        if (verdict instanceof LineParser.Parsed parsed) {
          add.accept(parsed.row());
        } else if (verdict instanceof LineParser.ParsedRows several) {
          several.rows().forEach(add);
        } else if (verdict instanceof LineParser.Rejected rejected) {
          found.add("line " + lines.number() + ": " + rejected.reason());
        }
      }
    }
    return found;
  }

  private static String plain(Object value) {
    return value instanceof Double number
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      Timelimit; 1-02:03:04; time_limit_s; 93784
      Timelimit; Partition_Limit; time_limit_s; null
      TimelimitRaw; 90; time_limit_s; 5400
      TimelimitRaw; UNLIMITED; time_limit_s; null
      TotalCPU; 30:00.500; cpu_time_s; 1800.5
      TotalCPU; 00:00:00; cpu_time_s; null
      UserCPU|SystemCPU; 01:00:00|00:01.250; cpu_time_s; 3601.25
      ReqMem; 2Mc; requested_memory_bytes; 8388608
      ReqMem|NodeList; 1.50Gn|a[1-2]; requested_memory_bytes; 3221225472
      ReqMem; 1Gn; requested_memory_bytes; null
      ReqMem|AllocTRES; 0?|cpu=4,mem=1G; requested_memory_bytes; 1073741824
      AllocTRES; cpu=4; gpus; 0
      AllocTRES; cpu=4,gres/gpu:a100=2,gres/gpu=3,gres/gpumem=8G; gpus; 3
      AllocTRES; gres/gpu:a100=2,gres/gpu:1g.5gb=1,gres/gpuutil=70; gpus; 3
      ReqGRES|ReqTRES|NNodes; gpu:k80:2,mic:1|cpu=4|2; gpus; 4
      AllocGRES; gpu; gpus; 1
      Comment; x; gpus; null
      NNodes; 2K; nodes; 2048
      ExitCode; 0:9; exit_status; 265
      UID; 500; user; 500
      Submit; 2024-06-01T02:00:00+0200; submit_s; 1717200000
      Submit; 2024-06-01 00:00:00; submit_s; 1717200000
      Eligible; 4294967295; eligible_s; null
      """)
  void readsEachSpelling(String names, String values, String column, String expected)
      throws IOException {
    assertThat(read(NEEDED + "|" + names + "\n" + JOB + "|" + values, column))
        .containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      Submit; Ystday 12:00; SLURM_TIME_FORMAT
      Submit; 45444.5; SLURM_TIME_FORMAT
      Elapsed; 1-00:00; a duration
      ReqCPUS; 1e3; a number
      NodeList; n[1-; NodeList
      NodeList; n[1-999]r[1-999]; 100,000 nodes
      User; a|b; 7 fields
      """)
  void rejectsAValueThatItCannotRead(String name, String value, String reason) throws IOException {
    assertThat(read(NEEDED + "|" + name + "\n" + JOB + "|" + value))
        .singleElement()
        .asString()
        .contains("line 2", reason);
  }

  @Test
  void anyNameComesBackWhereverItsColumnIs() throws IOException {
    List<String> pieces = List.of("|", "\n", "a", "b c", "7", "State|JobID");
    Random random = new Random(1);
    for (int place = 0; place <= 5; place++) {
      List<String> expected = new ArrayList<>();
      StringBuilder text = new StringBuilder(withField(NEEDED, place, "JobName"));
      for (int id = 1; id <= 40; id++) {
        // In the first column, a name's lines are told from a cut record only if they have no bar.
        List<String> usable = place == 0 ? List.of(pieces.get(id % 2), "a") : pieces;
        String name =
            random
                .ints(5, 0, usable.size())
                .mapToObj(usable::get)
                .collect(Collectors.joining("", "x", "y"));
        // After the last column, a line that starts with a number and a bar is a cut record.
        name = place == 5 ? name.replaceAll("\n[^\n]*", "\nrest|of it") : name;
        text.append('\n').append(withField(id + JOB.substring(1), place, name));
        expected.add(id + " 4 " + name);
      }
      assertThat(read(text.toString(), "job_id", "cpus", "job_name")).isEqualTo(expected);
    }
  }

  private static String withField(String line, int place, String value) {
    return String.join("|", ArrayUtils.insert(place, SacctColumns.split(line), value));
  }

  @Test
  void aCutLineIsRejectedUnderItsOwnNumberAndSparesTheNext() throws IOException {
    assertThat(read(NEEDED + "|JobName\n" + JOB + "|a\nb\n2|COMPL\n" + JOB + "|c", "job_name"))
        .containsExactly("a\nb", "line 4: the line has 2 fields, and the dump 6 columns", "c");
  }

  @Test
  void aBarBetweenFreeTextsIsPlacedOrRefused() throws IOException {
    assertThat(read(NEEDED + "|JobName|User|WorkDir\n" + JOB + "|a|b|ann|/x|y", "job_name", "user"))
        .containsExactly("a|b ann");
    assertThat(read(NEEDED + "|JobName|User|Comment\n" + JOB + "|a|b|ann|x"))
        .singleElement()
        .asString()
        .contains("which field is User");
  }

  @Test
  void joinedDumpsMayHaveOtherColumns() throws IOException {
    assertThat(
            read(
                NEEDED
                    + "\n"
                    + JOB
                    + "\nNCPUS|JobID|State|Start|Elapsed|\n2|5|FAILED|1717200000|01:00|",
                "job_id",
                "cpus",
                "end_s"))
        .containsExactly("1 4 1717203600", "5 2 1717200060");
  }

  @Test
  void readsTheOlderLayoutOfXdmod() throws IOException {
    String line =
        "3_1|4|c|p|acct|g|10|ann|500|2016-01-01T00:00:00|2016-01-01T00:00:00|2016-01-01T01:00:00|2016-01-01T02:00:00|01:00:00|0:0|COMPLETED|2|8|8|1Mc|gpu:2|cpu=8,node=2|02:00:00|n[1-2]|a|b";

    assertThat(read(line, "job_id", "account", "user", "start_s", "gpus", "job_name"))
        .containsExactly("3_1 acct ann 1451610000 4 a|b");
  }

  @Test
  void aSpreadsheetThatKeptEachLineWholeChangesNothing() throws IOException {
    String header = NEEDED + "|AllocTRES";
    assertThat(read(header + "\n\"" + JOB + "|cpu=4,gres/gpu=1\"", "gpus")).containsExactly("1");
    assertThat(read(header + ",,\n" + JOB + "|cpu=4,gres/gpu=1,", "gpus")).containsExactly("1");
  }

  @Test
  void readsTheJsonOfLaterReleases() throws IOException {
    String number = "{'set': true, 'infinite': false, 'number': %d}";
    String json =
        """
        {'jobs': [
          {'job_id': 9, 'allocation_nodes': 1, 'nodes': 'a', 'state': {'current': ['PENDING', 'REQUEUED']},
           'array': {'job_id': 7, 'task': '', 'task_id': %s},
           'time': {'start': 1717200000, 'end': 1717203600, 'limit': %s},
           'exit_code': {'return_code': %s, 'signal': {'id': %s}},
           'tres': {'allocated': [{'type': 'cpu', 'count': 4}, {'type': 'gres', 'name': 'gpu:a100', 'count': 2}, {'type': 'energy', 'count': -2}]},
           'steps': [{'step': {'id': '9.batch'}, 'state': ['CANCELLED'],
             'time': {'start': %s, 'end': %s, 'total': {'seconds': 70, 'microseconds': 500000}},
             'tres': {'requested': {'total': [{'type': 'mem', 'count': 5000000000}]}}}]},
          {'job_id': 7, 'nodes': 'None assigned', 'state': {'current': ['PENDING']},
           'array': {'job_id': 7, 'task': '0x1D', 'task_id': {'set': false, 'number': 0}},
           'time': {'start': 0, 'end': 0, 'limit': {'set': true, 'infinite': true, 'number': 0}}}],
         'meta': {}}
        """
            .formatted(
                Stream.of(1, 90, 0, 9, 1717200000, 1717203600).map(number::formatted).toArray())
            .replace('\'', '"');

    assertThat(
            read(
                json,
                "job_id",
                "step",
                "state",
                "gpus",
                "time_limit_s",
                "exit_status",
                "cpu_time_s",
                "memory_bytes"))
        .containsExactly(
            "7_1 null REQUEUED 2 5400 265 null null",
            "7_1 batch CANCELLED null null null 70.5 5000000000",
            "7_[0,2-4] null PENDING null null null null null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      JobID|State|AllocCPUS\\n1|FAILED|4 # lacks the columns Start, End
      User|State|Start|End|NCPUS\\nann|FAILED|1|2|4 # lacks the column JobID
      JobID  State\\n----- ------\\n1     COMPL+ # fixed widths
      JobID,State,Start,End,NCPUS\\n1,FAILED,1,2,4 # spreadsheet
      "JobID"|"State"|"Start"|"End"|"NCPUS" # spreadsheet
      1;1;c;p;FAILED;cpu=1 # spreadsheet
      1|ann|FAILED|00:01:00|4 # no header
      """)
  void aDumpThatCannotBeReadIsRefusedWithTheLineToRun(String text, String cause) {
    assertThatThrownBy(() -> recognize(text.replace("\\n", "\n")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("dump", cause, SacctCommand.LINE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time|node|cpu\n1|a|2",
        "time,user,group,state\n1,a,b,2",
        "| JobID | State |\n|---|---|",
        "{\"jobs\": [{\"job_id\": 1, \"job_state\": \"RUNNING\"}]}"
      })
  void otherTablesAreLeftAlone(String text) throws IOException {
    assertThat(recognize(text)).isInstanceOf(FormatReader.Unrelated.class);
  }

  @Test
  void theManualGivesTheSameLineAndItsDailyDumpTheSameColumns() throws IOException {
    assertThat(Files.readString(Path.of("../docs/slurm.md")))
        .contains("\n" + SacctCommand.LINE + "\n", "-o " + SacctCommand.COLUMNS + " \\\n");
  }

  @Test
  void nodeListsKeepTheirZeros() throws BadLineException {
    assertThat(NodeList.expand("a-[08-10,7],b3,r[1-2]n[1,3]x"))
        .containsExactly("a-08", "a-09", "a-10", "a-7", "b3", "r1n1x", "r1n3x", "r2n1x", "r2n3x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "1_[1-3,7%2]; {1, 2, 3, 7}",
        "1_[0-9:4]; {0, 4, 8}",
        "1_[1,3,1...]; {1, 3}",
        "1_[1,3,1...%2]; {1, 3}",
        "1_[2-3,1; {2, 3}"
      })
  void aGroupHasItsIndices(String id, String tasks) {
    assertThat(JobId.tasksOf(id)).hasToString(tasks);
  }
}
