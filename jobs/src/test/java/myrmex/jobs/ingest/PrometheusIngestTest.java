package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrometheusIngestTest {
  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    site = new Site(folder, "auto");
  }

  private static String answer(String... series) {
    return "{'status':'success','data':{'resultType':'matrix','result':[%s]}}"
        .formatted(String.join(",", series))
        .replace('\'', '"');
  }

  private static String series(String labels, Object first, Object second) {
    return "{'metric':{%s},'values':[[1700000040,'%s'],[1700000100,'%s']]}"
        .formatted(labels, first, second);
  }

  @Test
  void labelsAndFileNamesJoinTheAnswersOfSeveralQueries() throws Exception {
    site.write(
        "raw.json",
        answer(
            series("'__name__':'node_load1','instance':'a','job':'node','rack':'r1'", 1, "NaN"),
            series("'__name__':'node_load1','instance':'b','job':'node'", "+Inf", "2e-3")));
    ObjectMapper json = new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    Object tree = json.readValue(answer(series("'instance':'a'", 50, 60)), Map.class);
    site.write(
        "cpu_pct-20231114.json", json.writerWithDefaultPrettyPrinter().writeValueAsString(tree));
    site.write("none.json", answer());
    site.ingest(site.in()).assertSucceeded();

    assertThat(
            site.rows(
                "select series, time, rack, cpu_pct, node_load1 from series where coalesce(cpu_pct, node_load1) > 0 order by all"))
        .containsExactly(
            "a 1700000040 r1 50.0 1.0",
            "a 1700000100 r1 60.0 null",
            "b 1700000100 null null 0.002");
    assertThat(site.summary("/settings/format")).isEqualTo("'prometheus'");
    assertThat(site.summary("/skipped_files/0/reason")).contains("matched no series");
  }

  @Test
  void seriesThatDifferInAFurtherLabelStayApartAlsoOverAppends() throws Exception {
    site.ingest(site.write("a/cpu.json", answer(series("'instance':'a','mode':'user'", 1, 2))))
        .assertSucceeded();
    String others =
        answer(
            series("'instance':'a','mode':'idle'", 3, 4),
            series("'pod':'p'", 5, 6),
            series("", 7, 8));
    site.ingest(site.write("b/cpu.json", others), "--append").assertSucceeded();

    assertThat(site.rows("select series, sum(cpu) from series group by all order by 2"))
        .containsExactly("a{mode=user} 3.0", "a{mode=idle} 7.0", "p 11.0", "all 15.0");
  }

  @Test
  void seriesThatWouldGetOneNameAreRefusedWithTheOptionThatPartsThem() throws Exception {
    Path file =
        site.write(
            "up.json",
            answer(
                series("'instance':'a','job':'x'", 1, 1),
                series("'instance':'a','job':'y'", 0, 0)));

    site.assertRefused(site.ingest(file), "up.json", "label job", "--column series=instance,job");
    site.ingest(file, "--column", "series=instance,job").assertSucceeded();
    assertThat(site.rows("select series, sum(up) from series group by all order by all"))
        .containsExactly("a/x 2.0", "a/y 0.0");
  }

  @Test
  void aCounterIsRefusedUnlessTheUserNamesIt() throws Exception {
    Path file =
        site.write(
            "a.json",
            answer(series("'__name__':'up'", 1, 1), series("'__name__':'cpus_total'", 8, 8)));

    site.assertRefused(site.ingest(file), "a.json", "counter", "rate(cpus_total[5m])");
    site.ingest(file, "--column", "cores=cpus_total").assertSucceeded();
    assertThat(site.rows("select distinct cores from series")).containsExactly("8.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'status':'error','errorType':'bad_data','error':'step is too small'}                      | step is too small
      {'data':{'resultType':'vector','result':[{'metric':{},'value':[1,'1']}]}}                  | query_range
      {'data':{'resultType':'scalar','result':[1,'1']}}                                          | query_range
      {'data':{'resultType':'matrix','result':[{'metric':{},'histograms':[[1,{}]]}]}}            | histogram_quantile
      {'data':{'resultType':'matrix','result':[{'metric':{'__name__':'a_bucket'},'values':[]}]}} | histogram_quantile
      {'data':{'resultType':'matrix','result':[{'metric':{},'values':[[1,'x']]}]}}               | bad series, number 1
      {'data':{'resultType':'matrix','result':[{'metric':{},'values':['1 1']}]}}                 | bad series, number 1
      {'data':{'resultType':'matrix','result':[{'metric':{},'values':[[1,'1']]},{'met            | cut off
      """)
  void anAnswerWithoutCurvesIsRefusedWithItsCause(String text, String cause) throws Exception {
    site.assertRefused(site.ingest(site.write("a.json", text.replace('\'', '"'))), "a.json", cause);
  }

  @Test
  void theKeysMayComeInAnyOrder() throws Exception {
    String text =
        "{'data':{'result':[{'values':[[60.5,'3']],'metric':{'node':'a'}}],'resultType':'matrix'}}";
    site.ingest(site.write("x.json", text.replace('\'', '"'))).assertSucceeded();

    assertThat(site.rows("select series, time_us, value from samples"))
        .containsExactly("a 60500000 3.0");
  }

  @Test
  void anErrorAfterAGoodAnswerFailsTheFile() throws Exception {
    String text =
        answer(series("", 1, 2))
            + "{\"status\":\"error\",\"errorType\":\"timeout\",\"error\":\"timed out\"}";

    site.assertRefused(site.ingest(site.write("a.json", text)), "a.json", "timed out");
  }
}
