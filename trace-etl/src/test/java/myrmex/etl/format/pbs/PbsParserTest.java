package myrmex.etl.format.pbs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.etl.Rows;
import myrmex.etl.text.LineParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PbsParserTest {
  private static final String ENDED = "06/01/2016 00:09:15;E;7.srv;start=1000 end=1060 ";

  private static Object value(String line, String column) {
    return Rows.value(new PbsParser(), line, column);
  }

  private static String reason(String line) {
    return ((LineParser.Rejected) Rows.parse(new PbsParser(), line)).reason();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      exec_host=n1/0*24+n2/0*24 | n1+n2 | 24+24
      exec_host=n1/5 | n1 | 1
      exec_host=n1/0*0+n2/1*4 | n1+n2 | 0+4
      exec_host=n1/0+n1/1+n2/0+n1/2 | n1+n2 | 3+1
      exec_host=n-1.site/0-19 | n-1.site | 20
      exec_host=n1/0-3,8+n2/2,4 | n1+n2 | 5+2
      exec_host=x/0 exec_vnode=(a:ncpus=4)+(b[0]:ncpus=2+c:mem=1gb)+(b[1]:mem=1gb:ncpus=2) | a+b+c | 4+4+0
      exec_host=n1/0*8 exec_vnode=(n1:mem=1gb) | n1 | 8
      """)
  void eachSpellingOfHosts(String pairs, String hosts, String cores) {
    assertThat(value(ENDED + pairs, "hosts")).isEqualTo(hosts);
    assertThat(value(ENDED + pairs, "host_cores")).isEqualTo(cores);
  }

  @ParameterizedTest
  @CsvSource({"38,38", "02:03,123", "01:02:03,3723", "1234:00:01,4442401", "00:00:01.500,1.5"})
  void eachSpellingOfDurations(String text, double seconds) {
    assertThat(value(ENDED + "resources_used.cput=" + text, "cpu_time_s")).isEqualTo(seconds);
  }

  @ParameterizedTest
  @CsvSource({
    "30,30",
    "30b,30",
    "2kb,2048",
    "3MB,3145728",
    "1Gb,1073741824",
    "1tb,1099511627776",
    "4w,32",
    "1kW,8192"
  })
  void eachSpellingOfSizes(String text, double bytes) {
    assertThat(value(ENDED + "resources_used.mem=" + text, "memory_bytes")).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      "my job; end=5 queue=x" | my job; end=5 queue=x
      'say "hi" end=5' | say "hi" end=5
      a=b | a=b
          my job | my job
          "open account="x y" | "open
      "unclosed | "unclosed
      torque user=eve end=5 | torque
      """)
  void aJobsNameStaysItsName(String logged, String name) {
    String line =
        "06/01/2016 00:09:15;E;7;user=ann jobname=" + logged + " queue=q start=1000 end=1060";
    assertThat(Stream.of("job_name", "user", "queue", "end_s").map(column -> value(line, column)))
        .containsExactly(name, "ann", "q", 1060.0);
  }

  @ParameterizedTest
  @CsvSource({
    "ncpus=12,12",
    "procs=3,3",
    "select=2:ncpus=8:mem=1gb+ncpus=1,17",
    "nodes=2,2",
    "nodes=2:haswell:ppn=20,40",
    "nodes=3n1:ppn=4+2:ppn=8+n7,21"
  })
  void eachSpellingOfARequestForCores(String pair, long cores) {
    assertThat(value(ENDED + "Resource_List." + pair, "requested_cores")).isEqualTo(cores);
  }

  @ParameterizedTest
  @CsvSource({
    "pmem=2kb,8192",
    "pmem=2kb Resource_List.mem=1kb,1024",
    "select=2:ncpus=1:mem=1kb+mem=3kb,5120",
    "vmem=9kb Resource_List.pmem=2kb,8192",
    "vmem=9kb,9216",
    "pvmem=1kb,4096"
  })
  void eachSpellingOfARequestForMemoryOnFourCores(String pairs, double bytes) {
    assertThat(value(ENDED + "exec_host=a/0-3 Resource_List." + pairs, "requested_memory_bytes"))
        .isEqualTo(bytes);
  }

  @Test
  void proseAndEmptyRecordsAreKept() {
    assertThat(value("06/01/2016 00:09:15;L;license;floating license hour:0; day:0", "text"))
        .isEqualTo("floating license hour:0; day:0");
    assertThat(value("06/01/2016 00:09:15;R;7.srv;", "type")).isEqualTo("R");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      exec_host=n1/0-999999999 | limit of 65536 cores
      exec_vnode=(n1:ncpus=99999999999) | limit of 65536 cores
      exec_host=n1/9-3 | exec_host is "n1/9-3"
      exec_host=n1/0 end=999 | ends before it starts
      exec_host=n1/0 end=1500000000 | limit of 730 days
      end=1500000000000 | before the year 2200
      resources_used.cput=soon | resources_used.cput is "soon"
      """)
  void aBadEndingNamesItsCause(String pairs, String cause) {
    assertThat(reason(ENDED + pairs)).contains(cause);
  }

  @Test
  void aCutOffRecordAndTooManyHostsAreRejected() {
    assertThat(reason("06/01/2016 00:09:15;E;7.srv;start=1000 exec_host=n1/0")).contains("no end");
    String hosts =
        IntStream.range(0, PbsHosts.MOST_HOSTS)
            .mapToObj(i -> "n" + i + "/0")
            .collect(Collectors.joining("+"));
    assertThat(value(ENDED + "exec_host=" + hosts, "host_count")).isEqualTo(PbsHosts.MOST_HOSTS);
    assertThat(reason(ENDED + "exec_host=x/0+" + hosts)).contains("limit of 100000 hosts");
  }
}
