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

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import myrmex.core.BadInputException;
import myrmex.workflows.state.RunFolder;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 5, unit = TimeUnit.MINUTES)
class WorkflowRunTest {
  private Apps apps;

  @BeforeEach
  void makeFolder(@TempDir Path folder) throws IOException {
    apps = new Apps(Files.createDirectory(folder.resolve("with space")));
  }

  @Test
  void outputReachesADecisionAndASecondRunRepeatsNothing() throws Exception {
    apps.workflow(
        "main",
        probe("a", "b", "passes", "left"),
        decision("b", "wf:actionData('a')['said'] eq 'left'", "left", "right"),
        probe("left", "end"),
        probe("right", "end"));
    assertThat(apps.run("main").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(apps.run("main").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(apps.trail()).containsExactly("a", "left");
  }

  @Test
  void aDecisionThatCannotBeEvaluatedEndsTheRunUntilItsPropertyIsMended() throws Exception {
    apps.workflow("main", probe("a", "b"), decision("b", "n gt 1", "end", "fail"));
    assertThatThrownBy(() -> apps.run("main", "n", "two")).isInstanceOf(BadInputException.class);
    Step stopped = apps.journal().overall();
    assertThat(stopped.status()).isEqualTo(Status.KILLED);
    assertThat(stopped.detail()).contains("n gt 1", "two");
    assertThat(apps.run("main", "n", "2").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(apps.trail()).containsExactly("a");
  }

  @Test
  void branchesRunSideBySideWithADecisionAndAForkInThem() throws Exception {
    apps.workflow(
        "main",
        fork("a", "b", "d"),
        probe("b", "j", "awaits", "y"),
        decision("d", "1 lt 2", "inner", "j"),
        fork("inner", "x", "y"),
        probe("x", "k", "awaits", "b"),
        probe("y", "k"),
        join("k", "j"),
        join("j", "z"),
        probe("z", "end"));
    assertThat(apps.run("main").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(apps.trail()).containsExactlyInAnyOrder("b", "x", "y", "z").endsWith("z");
  }

  @Test
  void aKillStopsTheOtherBranchAndTheNextRunFinishesBoth() throws Exception {
    apps.workflow(
        "main",
        fork("a", "slow", "b"),
        probe("slow", "j", "awaits", "d"),
        probe("b", "c", "awaits", "slow"),
        probe("c", "d", "needs", "input"),
        probe("d", "j"),
        join("j", "end"));
    Step killed = apps.run("main");
    assertThat(List.of(killed.status(), killed.exitCode(), killed.detail()))
        .containsExactly(Status.KILLED, 2, "c: no input");
    assertThat(apps.journal().find("slow").orElseThrow().status()).isEqualTo(Status.KILLED);
    assertThat(ProcessHandle.current().children()).isEmpty();

    apps.write("input", "");
    assertThat(apps.run("main").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(apps.trail()).containsExactlyInAnyOrder("slow", "b", "c", "slow", "c", "d");
  }

  @Test
  void aHandlerOfErrorsRunsForEachFailureAndADecisionThatLedNowhereIsMadeAgain() throws Exception {
    apps.workflow(
        "main",
        decision("a", "fs:exists(concat(dir, '/go'))", "b", "fail"),
        action("b", java("b", "tries", "3"), "end", "tidy"),
        probe("tidy", "fail"));
    assertThat(apps.run("main").status()).isEqualTo(Status.KILLED);
    apps.write("go", "");
    assertThat(apps.run("main").detail()).isEqualTo("b: exit code 1: java.io.IOException: not yet");
    apps.run("main");
    assertThat(apps.run("main").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(apps.trail()).containsExactly("b", "tidy", "b", "tidy", "b");
  }

  @ParameterizedTest
  @CsvSource({"1, KILLED, 2", "5, SUCCEEDED, 3"})
  void anActionIsRetriedAsOftenAsItMay(String retries, Status status, int attempts)
      throws Exception {
    apps.workflow(
        "main",
        probe("a", "end", "tries", "3")
            .replace("name='a'", "name='a' retry-max='${n}' retry-interval='0'"));
    assertThat(apps.run("main", "n", retries).status()).isEqualTo(status);
    assertThat(apps.trail()).hasSize(attempts);
    assertThat(apps.journal().find("a").orElseThrow().attempts()).isEqualTo(attempts);
  }

  @Test
  void aSubWorkflowGoesOnWhereItFailed() throws Exception {
    apps.workflow("inner", probe("a", "b"), probe("b", "end", "needs", "${file}"));
    apps.workflow(
        "main",
        call(
            "a",
            "inner",
            "<propagate-configuration/><configuration><property><name>file</name><value>input</value></property></configuration>",
            "end"));
    assertThat(apps.run("main").detail()).isEqualTo("a: b: no input");
    apps.write("input", "");
    assertThat(apps.run("main").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(apps.trail()).containsExactly("a", "b", "b");
    assertThat(apps.journal().actions()).containsOnlyKeys("a", "a/a", "a/b");
  }

  @Test
  void aPropertyMayChangeUnlessAFinishedStepHasReadIt() throws Exception {
    apps.workflow(
        "main",
        action("a", java("${first}"), "b", "fail"),
        probe("b", "end", "needs", "${second}"));
    apps.run("main", "first", "x", "second", "absent");
    assertThatThrownBy(() -> apps.run("main", "first", "y", "second", "trail"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a has finished with first=x, which is now y");
    assertThat(apps.journal().overall().status()).isEqualTo(Status.KILLED);
    assertThat(apps.journal().overall().detail()).contains("no absent");
    assertThat(apps.run("main", "first", "x", "second", "trail").status())
        .isEqualTo(Status.SUCCEEDED);
  }

  @Test
  void aRefusedPropertyLeavesAnUnfinishedRunUnfinished() throws Exception {
    apps.workflow("inner", action("a", "<fs><touchz path='${dir}/${first}'/></fs>", "end", "fail"));
    apps.workflow("main", Apps.call("a", "inner", "<propagate-configuration/>", "end"));
    apps.run("main", "first", "x");
    try (RunFolder folder = apps.claim()) {
      folder.journal().recordOverall(Status.RUNNING, 0, "");
    }
    assertThatThrownBy(() -> apps.run("main", "first", "y"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a/a has finished with first=x");
    assertThat(apps.journal().overall().status()).isEqualTo(Status.RUNNING);
  }

  @Test
  void anArgumentArrivesAsTypedAndSettingsInAFile() throws Exception {
    String odd = "a b; $(rm x) \"'* -Dx=1";
    apps.workflow(
        "main",
        action(
            "a",
            java("${odd}", "settings", "copy")
                .replace(
                    "<main-class>",
                    "<configuration><property><name>own</name><value>${1 + 1}</value></property></configuration><main-class>"),
            "end",
            "fail"));
    apps.run("main", "odd", odd);
    assertThat(apps.trail()).containsExactly(odd);
    Configuration settings = new Configuration(false);
    settings.addResource(apps.hadoop("settings.xml"));
    assertThat(List.of(settings.get("own"), settings.get("given")))
        .containsExactly("2", "by the user");
  }

  @Test
  void filesAreMadeMovedAndDeleted() throws Exception {
    apps.write("old/1.tmp", "");
    apps.write("old/2.log", "kept");
    apps.workflow(
        "main",
        action(
            "a",
            "<fs><mkdir path='${dir}/new'/><delete path='${dir}/old/*.tmp'/><move source='${dir}/old/*' target='${dir}/new'/><touchz path='${dir}/new/done'/><chmod path='${dir}/new' permissions='750'/></fs>",
            "b",
            "fail"),
        decision(
            "b",
            "fs:dirSize(concat(dir, '/new')) eq 4 and fs:fileSize(concat(dir, '/new')) eq -1",
            "end",
            "fail"));
    assertThat(apps.run("main").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(apps.dir().resolve("old")).isEmptyDirectory();
    assertThat(apps.dir().resolve("new/2.log")).hasContent("kept").isExecutable();
    assertThat(apps.dir().resolve("new/done")).isEmptyFile();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "<touchz path='${dir}/data'/>|is not an empty file",
        "<move source='${dir}/other' target='${dir}/data'/>|exists already",
        "<move source='${dir}/absent' target='${dir}/x'/>|does not exist"
      })
  void aFileCommandNeverCostsData(String command, String message) throws Exception {
    apps.write("other", "");
    Path data = apps.write("data", "precious");
    apps.workflow("main", action("a", "<fs>" + command + "</fs>", "end", "fail"));
    assertThat(apps.run("main").detail()).contains(message);
    assertThat(data).hasContent("precious");
  }

  @Test
  void aSecondTryDoesNotDeleteWhatTheFirstHasMoved() throws Exception {
    apps.write("new/data", "only copy");
    apps.workflow(
        "main",
        action(
            "a",
            "<fs><delete path='${dir}/current'/><move source='${dir}/new' target='${dir}/current'/><chmod path='${dir}/late' permissions='644'/></fs>",
            "end",
            "fail"));
    assertThat(apps.run("main").status()).isEqualTo(Status.KILLED);
    apps.write("late", "");
    assertThat(apps.run("main").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(apps.dir().resolve("current/data")).hasContent("only copy");
  }

  @Test
  void aMoveThatAKilledRunnerHadMadeIsNoFailure() throws Exception {
    apps.workflow(
        "main",
        action("a", "<fs><move source='${dir}/gone' target='${dir}/there'/></fs>", "end", "fail"));
    try (RunFolder folder = apps.claim()) {
      folder.journal().record(Step.of("a", "fs", Status.RUNNING, Instant.now()));
    }
    assertThat(apps.run("main").status()).isEqualTo(Status.SUCCEEDED);
  }

  @Test
  void aSecondRunnerAndAnotherApplicationAreRefused() throws Exception {
    apps.workflow("main", probe("a", "end"));
    apps.workflow("other", probe("a", "end"));
    try (RunFolder unused = apps.claim()) {
      assertThatThrownBy(() -> apps.run("main")).hasMessageContaining("another runner is at work");
    }
    apps.run("main");
    assertThatThrownBy(() -> apps.run("other"))
        .hasMessageContaining("holds a run of the workflow \"main\"");
    assertThat(apps.trail()).containsExactly("a");
  }

  @Test
  void aFolderOfOtherFilesIsLeftAlone() throws Exception {
    apps.write("out/thesis.tex", "");
    assertThatThrownBy(apps::claim)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("new or empty folder");
    assertThat(apps.dir().resolve("out/_workflow")).doesNotExist();
  }

  @Test
  void stateOfVersionOneIsContinuedAndANewerOrDamagedOneRefused() throws Exception {
    String step =
        """
        {"format_version":%d,"step":{"name":"%s","kind":"%s","status":"OK","time":"2026-01-01T00:00:00Z","attempts":1,
        "seconds":0.5,"exit_code":0,"detail":"%s","output":{"said":"hello"},"properties":{"n":"1"}}}""";
    apps.workflow(
        "main", probe("a", "b"), action("b", java("${wf:actionData('a')['said']}"), "end", "fail"));
    apps.write("out/_workflow/000001.json", step.formatted(1, ":begun", "workflow", "main"));
    apps.write("out/_workflow/000002.json", step.formatted(99, "a", "java", ""));
    assertThatThrownBy(apps::claim).hasMessageContaining("format version 99");
    apps.write("out/_workflow/000002.json", step.formatted(1, "a", "java", "").substring(0, 50));
    assertThatThrownBy(apps::claim).hasMessageContaining("000002.json is missing or damaged");
    apps.write("out/_workflow/000002.json", step.formatted(1, "a", "java", ""));
    apps.run("main", "n", "1");
    assertThat(apps.trail()).containsExactly("hello");
  }
}
