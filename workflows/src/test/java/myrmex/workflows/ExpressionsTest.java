package myrmex.workflows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.core.BadInputException;
import myrmex.workflows.el.Expressions;
import myrmex.workflows.el.JobProperties;
import myrmex.workflows.xml.AppFile;
import myrmex.workflows.xml.XmlElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionsTest {
  private static final XmlElement PLACE = new XmlElement("arg", "here", Map.of(), "", List.of());

  private static String evaluate(String text) {
    return new Expressions(
            JobProperties.NONE.with(
                Map.of(
                    "n",
                    "7",
                    "root",
                    "/data",
                    "logs",
                    "${root}/logs",
                    "odd",
                    "${1 + 1} #{n} \\ $1",
                    "open",
                    "${nowhere}",
                    "ping",
                    "${pong}",
                    "pong",
                    "${ping}")),
            Map.of(),
            "")
        .resolve(PLACE, text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "${logs}/{a,${n}}|/data/logs/{a,7}",
        "${n gt 10}|false",
        "${n * 2 * KB}|14336",
        "${concat(root, '}')}|/data}",
        "${odd}|${1 + 1} #{n} \\ $1",
        "a\\\\b #{n} $n|a\\\\b #{n} $n",
        "${appendAll('a,b', '/x', ',')}|a/x,b/x",
        "${replaceAll(logs, 'a+', 'o')}|/doto/logs",
        "${urlEncode(trim(' a&b '))}|a%26b",
        "${firstNotNull(null, n)}|7"
      })
  void anExpressionGivesItsValueAndTextStaysText(String text, String value) {
    assertThat(evaluate(text)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({"${open}, which is not set", "${ping}, ping", "${root * 2}, cannot be evaluated"})
  void aValueThatCannotBeHadIsNamed(String text, String message) {
    assertThatThrownBy(() -> evaluate(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("here: ")
        .hasMessageContaining(message);
  }

  @Test
  void anExpressionCallsNoJavaMethod() {
    assertThat(evaluate("${root.getClass()}")).doesNotContain("String");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aPropertiesFileAsWindowsSavesItReadsLikeAClean(String encoding) throws IOException {
    byte[] saved =
        "\uFEFFlogs = /données \r\n# a remark\r\n\r\nn:3".getBytes(Charset.forName(encoding));
    JobProperties read =
        JobProperties.read(new AppFile(new org.apache.hadoop.fs.Path("job.properties"), saved));
    assertThat(List.of(read.get("logs"), read.get("n")))
        .containsExactly(Optional.of("/données"), Optional.of("3"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"logs=\"/my logs\"", "logs = '/logs' "})
  void aValueInQuotesIsRefusedByName(String line) {
    AppFile file =
        new AppFile(new org.apache.hadoop.fs.Path("job.properties"), line.getBytes(ISO_8859_1));
    assertThatThrownBy(() -> JobProperties.read(file)).hasMessageContaining("has logs in quotes");
  }

  @Test
  void aCommentInAnotherEncodingIsHarmless() throws IOException {
    byte[] saved = "# données\nn=3".getBytes(ISO_8859_1);
    assertThat(
            JobProperties.read(new AppFile(new org.apache.hadoop.fs.Path("job.properties"), saved))
                .get("n"))
        .contains("3");
  }

  @Test
  void aValueInAnotherEncodingIsRefused() {
    AppFile file =
        new AppFile(
            new org.apache.hadoop.fs.Path("job.properties"), "logs=/données".getBytes(ISO_8859_1));
    assertThatThrownBy(() -> JobProperties.read(file)).hasMessageContaining("is not UTF-8");
  }
}
