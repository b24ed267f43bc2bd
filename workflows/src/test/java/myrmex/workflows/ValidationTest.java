package myrmex.workflows;

import static myrmex.workflows.Apps.action;
import static myrmex.workflows.Apps.call;
import static myrmex.workflows.Apps.decision;
import static myrmex.workflows.Apps.fork;
import static myrmex.workflows.Apps.java;
import static myrmex.workflows.Apps.join;
import static myrmex.workflows.Apps.probe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
  private Apps apps;

  @BeforeEach
  void makeFolder(@TempDir Path folder) throws IOException {
    apps = new Apps(Files.createDirectory(folder.resolve("with space")));
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(
            "line 2: the variable missing is not set",
            List.of(probe("a", "end", "${true ? 1 : missing}"))),
        arguments(
            "the function hadoop:counters is not supported",
            List.of(probe("a", "end", "${hadoop:counters('a')}"))),
        arguments(
            "the function wf:context is not supported",
            List.of(probe("a", "end", "${wf:context()}"))),
        arguments(
            "\"${wf:conf()}\" cannot be evaluated", List.of(probe("a", "end", "${wf:conf()}"))),
        arguments("\"${1 +}\" cannot be evaluated", List.of(probe("a", "end", "${1 +}"))),
        arguments("lacks its closing brace", List.of(probe("a", "end", "${dir"))),
        arguments(
            "there is a cycle: a -> b -> a",
            List.of(probe("a", "b"), action("b", java(), "end", "a"))),
        arguments("there is no node named b", List.of(probe("a", "b"))),
        arguments("line 3: two nodes are named a", List.of(probe("a", "end"), probe("a", "end"))),
        arguments(
            "the fork a needs one join",
            List.of(fork("a", "b", "c"), probe("b", "end"), probe("c", "end"))),
        arguments(
            "they lead to end and j",
            List.of(
                fork("a", "b", "c"),
                decision("b", "true", "j", "end"),
                probe("c", "j"),
                join("j", "end"))),
        arguments(
            "they lead to j and k",
            List.of(
                fork("a", "b", "c"),
                probe("b", "j"),
                probe("c", "k"),
                join("j", "end"),
                join("k", "end"))),
        arguments(
            "the join j can be reached without its fork",
            List.of(probe("a", "j"), join("j", "end"))),
        arguments(
            "<shell> is not supported in <action>",
            List.of(action("a", "<shell xmlns='uri:oozie:shell-action:1.0'/>", "end", "fail"))),
        arguments(
            "<file> is not supported in <java>",
            List.of(probe("a", "end").replace("<capture-output/>", "<file>x</file>"))),
        arguments(
            "the attribute cred is not supported",
            List.of(probe("a", "end").replace("name='a'", "name='a' cred='x'"))),
        arguments(
            "retry-max is \"many\"",
            List.of(probe("a", "end").replace("name='a'", "name='a' retry-max='many'"))),
        arguments(
            "line 2: The content of element 'java' is not complete",
            List.of(action("a", "<java/>", "end", "fail"))),
        arguments("cannot be a name", List.of(probe("a", "b".repeat(100) + "!"))),
        arguments("must be terminated", List.of("<join name='a' to='end'></fork>")),
        arguments("absent", List.of(call("a", "absent", "", "end"))),
        arguments("does one call itself?", List.of(call("a", "main", "", "end"))),
        arguments("over 1 MiB", List.of(" ".repeat(1 << 20))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("faults")
  void aFaultIsNamedBeforeAnythingRuns(String message, List<String> nodes) throws IOException {
    apps.workflow("main", nodes.toArray(String[]::new));
    assertThatThrownBy(() -> apps.load("main"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aSubWorkflowSeesOnlyWhatIsPassedToIt() throws IOException {
    apps.workflow("inner", probe("a", "end"));
    apps.workflow("main", call("a", "inner", "", "end"));
    assertThatThrownBy(() -> apps.load("main"))
        .hasMessageContaining("inner/workflow.xml line 2: the variable dir is not set");
    apps.workflow("main", call("a", "inner", "<propagate-configuration/>", "end"));
    assertThat(apps.load("main").name()).isEqualTo("main");
  }

  @Test
  void anExternalEntityIsNeverRead() throws IOException {
    Path secret = apps.write("secret", "password");
    apps.write(
        "main/workflow.xml",
        "<!DOCTYPE x [<!ENTITY e SYSTEM '%s'>]><workflow-app xmlns='uri:oozie:workflow:1.0' name='x'><start to='k'/><kill name='k'><message>&e;</message></kill><end name='end'/></workflow-app>"
            .formatted(secret.toUri()));
    assertThatThrownBy(() -> apps.load("main"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a DOCTYPE is not allowed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.2", "0.4.5", "0.5", "1.0"})
  void eachOfOoziesSchemasIsKnown(String version) throws IOException {
    String app =
        "<workflow-app xmlns='uri:oozie:workflow:%s' name='x'><start to='end'/><end name='end'/></workflow-app>";
    apps.write("main/workflow.xml", app.formatted(version));
    assertThat(apps.load("main").name()).isEqualTo("x");
    apps.write("main/workflow.xml", app.formatted(version + "1"));
    assertThatThrownBy(() -> apps.load("main")).hasMessageContaining("xmlns is");
  }

  @Test
  void propertiesComeBeforeTheDefaultFileAndThatBeforeParameters() throws IOException {
    String property = "<property><name>%s</name><value>%s</value></property>";
    apps.write(
        "main/workflow.xml",
        "<workflow-app xmlns='uri:oozie:workflow:1.0' name='${x}${y}${z}'><parameters>%s<property><name>needed</name></property></parameters><start to='end'/><end name='end'/></workflow-app>"
            .formatted(
                property.formatted("x", 3)
                    + property.formatted("y", 3)
                    + property.formatted("z", 3)));
    apps.write(
        "main/config-default.xml",
        "<configuration>"
            + property.formatted("x", 2)
            + property.formatted("y", 2)
            + "</configuration>");
    assertThat(apps.load("main", "x", "1", "needed", "").name()).isEqualTo("123");
    assertThatThrownBy(() -> apps.load("main"))
        .hasMessageContaining("the variable needed is not set");
  }
}
