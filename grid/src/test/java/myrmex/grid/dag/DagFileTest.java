package myrmex.grid.dag;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.dag.Dag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DagFileTest {
  private static final String DAX =
      """
      <adag xmlns='http://pegasus.isi.edu/schema/DAX' version='2.1'>
        <job id='a' runtime='2'><uses file='out' link='output' size='10'/></job>
        <job id='b' runtime='3'><uses file='out' link='output' size='20'/><uses file='log' link='output' size='7'/></job>
        <job id='c' runtime='4'><uses file='out' link='input' size='20'/></job>
        <child ref='c'><parent ref='a'/><parent ref='b'/></child>
      </adag>""";
  private static final String FLAT =
      """
      {"schemaVersion": "1.4", "workflow": {"tasks": [
        {"name": "a", "runtimeInSeconds": 2, "files": [{"name": "out", "link": "output", "sizeInBytes": 10}]},
        {"name": "b", "runtimeInSeconds": 3, "files": [{"name": "out", "link": "output", "sizeInBytes": 20}]},
        {"name": "c", "runtimeInSeconds": 4, "parents": ["a", "b"], "files": [{"name": "out", "link": "input", "sizeInBytes": 20}]}]}}""";
  private static final String SPLIT =
      """
      {"schemaVersion": "1.5", "workflow": {
        "specification": {"files": [{"id": "x", "sizeInBytes": 10}, {"id": "y", "sizeInBytes": 20}], "tasks": [
          {"id": "a", "outputFiles": ["x"], "children": ["c"]}, {"id": "b", "outputFiles": ["y"]},
          {"id": "c", "parents": ["a", "b"], "inputFiles": ["x", "y"]}]},
        "execution": {"tasks": [{"id": "c", "runtimeInSeconds": 4}, {"id": "a", "runtimeInSeconds": 2}, {"id": "b", "runtimeInSeconds": 3}]}}}""";
  private static final String MATRIX =
      "{\"cost\": [[2, 9], [3, 9], [4, 9]], \"edges\": [[1, 3, 10], [2, 3, 20]]}";

  private static DagFile read(String text, boolean negativeAsZero) throws IOException {
    return DagFile.read(
        new ByteArrayInputStream(text.getBytes(UTF_8)),
        text.contains("<") ? "w.xml" : "w.json.gz",
        negativeAsZero);
  }

  @ParameterizedTest
  @ValueSource(strings = {DAX, FLAT, SPLIT, MATRIX, "\ufeff" + DAX, "\ufeff" + SPLIT})
  void everyFormatGivesTheSameWorkflowAndEachWriterOfAFileItsOwnSize(String text)
      throws IOException {
    Dag dag = read(text, false).dag();

    assertThat(IntStream.range(0, dag.size()).mapToDouble(task -> dag.work(task, 0)).toArray())
        .containsExactly(2, 3, 4);
    assertThat(dag.parents(2)).containsExactly(0, 1);
    assertThat(dag.dataIn(2)).containsExactly(10, 20);
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(
            DAX.replace("runtime='3'", "runtime='-3'"), "the run time of task 'b' is negative"),
        arguments(DAX.replace("size='10'", "size='-10'"), "the size of file 'out' is negative"),
        arguments(DAX.replace(" runtime='3'", ""), "task 'b' is missing"),
        arguments(DAX.replace("ref='b'", "ref='z'"), "the parent 'z'"),
        arguments(DAX.replace("id='b'", "id='a'"), "two tasks are called 'a'"),
        arguments(
            DAX.replace("</adag>", "<child ref='a'><parent ref='c'/></child></adag>"),
            "cycle: 'a' -> 'c' -> 'a'"),
        arguments(DAX.replace("2.1", "9.0"), "DAX version is '9.0'"),
        arguments("<!DOCTYPE adag []>" + DAX, "not the XML of a DAX file"),
        arguments(SPLIT.replace("1.5", "1.9"), "schemaVersion is '1.9'"),
        arguments(FLAT.replace("\"name\": \"out\", ", ""), "a file of task 'a' has no name"),
        arguments("<?xml version='1.0' encoding='none'?>" + DAX, "unknown encoding"),
        arguments(FLAT.substring(0, 90), "not valid JSON"),
        arguments(MATRIX.replace("[3, 9]", "[3]"), "one cost for each resource"),
        arguments(MATRIX.replace("[1, 3, 10]", "[3, 3, 10]"), "cycle: '3' -> '3'"),
        arguments("", "neither"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultIsNamed(String text, String message) {
    assertThatThrownBy(() -> read(text, false))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message.replace('\'', QUOTE));
  }

  @Test
  void anEncodingComesFromAByteOrderMarkOrFromTheXmlDeclaration() throws IOException {
    String json = FLAT.replace("\"a\"", "\"é\"");
    String xml = DAX.replace("'a'", "'é'");

    assertThat(firstName(json, UTF_16, "w.json")).isEqualTo("é");
    assertThat(firstName(xml, UTF_16, "w.xml")).isEqualTo("é");
    assertThat(firstName("<?xml version='1.0' encoding='ISO-8859-1'?>" + xml, ISO_8859_1, "w.xml"))
        .isEqualTo("é");
    assertThatThrownBy(() -> firstName(json, ISO_8859_1, "w.json"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("line 2: this is not UTF-8");
    assertThatThrownBy(() -> firstName(xml, ISO_8859_1, "w.xml"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("UTF-8");
  }

  private static String firstName(String text, Charset charset, String file) throws IOException {
    return DagFile.read(new ByteArrayInputStream(text.getBytes(charset)), file, false)
        .dag()
        .name(0);
  }

  private static final char QUOTE = BadInputException.quote("").charAt(0);

  @Test
  void oneFlagTakesNegativeTimesAndSizesAsZero() throws IOException {
    DagFile file = read(DAX.replace("'3'", "'-3'").replace("'10'", "'-10'"), true);

    assertThat(file.zeroed()).isEqualTo(2);
    assertThat(file.dag().work(1, 0)).isZero();
    assertThat(file.dag().dataIn(2)).containsExactly(0, 20);
  }
}
