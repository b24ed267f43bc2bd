package myrmex.jobs;

import static com.tngtech.archunit.core.importer.ImportOption.Predefined.DO_NOT_INCLUDE_TESTS;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Which module or package may use which. This module sees them all, so the rules are checked here.
 */
class ArchitectureTest {
  private static final String CORE = "myrmex.core..";
  private static final String GPU = "myrmex.gpu..";
  private static final String COLONY = "myrmex.colony..";
  private static final String LEARNING = "myrmex.learning..";
  private static final String GRID = "myrmex.grid..";
  private static final String ETL = "myrmex.etl..";
  private static final String WORKFLOWS = "myrmex.workflows..";
  private static final String JOBS = "myrmex.jobs..";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("myrmex");

  @SuppressWarnings("ImmutableEnumChecker") // ArchUnit's rules are immutable, but not marked so.
  enum Rule {
    ARROWS_POINT_DOWN(
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture()
            .layer("jobs")
            .definedBy(JOBS)
            .layer("report")
            .definedBy("myrmex.report..")
            .layer("workflows")
            .definedBy(WORKFLOWS)
            .layer("trace-etl")
            .definedBy(ETL)
            .layer("learning")
            .definedBy(LEARNING)
            .layer("queue")
            .definedBy("myrmex.queue..")
            .layer("grid")
            .definedBy(GRID)
            .layer("ant-colony")
            .definedBy(COLONY)
            .layer("gpu-kernels")
            .definedBy(GPU)
            .layer("core")
            .definedBy(CORE)
            .whereLayer("report")
            .mayOnlyAccessLayers("learning", "queue", "grid", "ant-colony", "gpu-kernels", "core")
            .whereLayer("workflows")
            .mayOnlyAccessLayers("core")
            .whereLayer("trace-etl")
            .mayOnlyAccessLayers("core")
            .whereLayer("learning")
            .mayOnlyAccessLayers("ant-colony", "gpu-kernels", "core")
            .whereLayer("queue")
            .mayOnlyAccessLayers("ant-colony", "core")
            .whereLayer("grid")
            .mayOnlyAccessLayers("ant-colony", "core")
            .whereLayer("ant-colony")
            .mayOnlyAccessLayers("gpu-kernels", "core")
            .whereLayer("gpu-kernels")
            .mayOnlyAccessLayers("core")
            .whereLayer("core")
            .mayNotAccessAnyLayer()),
    LIBRARIES_KNOW_NO_HADOOP(
        noClasses()
            .that()
            .resideOutsideOfPackages(ETL, WORKFLOWS, JOBS)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("org.apache.hadoop..", "org.apache.parquet..")),
    ONLY_THE_KERNELS_KNOW_JCUDA(
        noClasses()
            .that()
            .resideOutsideOfPackage(GPU)
            .should()
            .dependOnClassesThat()
            .resideInAPackage("jcuda..")),
    ONLY_LEARNING_KNOWS_THE_NETWORKS(
        noClasses()
            .that()
            .resideOutsideOfPackage(LEARNING)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("org.deeplearning4j..", "org.nd4j..")),

    PACKAGES_KEEP_THEIR_ORDER(classes().should(new PackageOrder())),
    NAMES_SAY_WHAT_THINGS_ARE(
        noClasses()
            .should()
            .resideInAnyPackage("..util..", "..utils..", "..helper..", "..helpers..", "..impl..")
            .orShould()
            .haveNameMatching(".*(Util|Manager|Helper|Impl)s?"));

    final ArchRule rule;

    Rule(ArchRule rule) {
      this.rule = rule;
    }
  }

  @ParameterizedTest
  @EnumSource
  void theProductKeeps(Rule rule) {
    rule.rule.check(PRODUCT);
  }

  /** A rule, and a class that breaks it by having a field of some type. */
  static Stream<Arguments> breaches() {
    return Stream.of(
        arguments(Rule.ARROWS_POINT_DOWN, "myrmex.gpu.Intruder", "myrmex.colony.Problem"),
        arguments(Rule.ARROWS_POINT_DOWN, "myrmex.etl.Intruder", "myrmex.colony.Problem"),
        arguments(Rule.ARROWS_POINT_DOWN, "myrmex.workflows.Intruder", "myrmex.jobs.Myrmex"),
        arguments(Rule.ARROWS_POINT_DOWN, "myrmex.unlisted.Intruder", "String"),
        arguments(
            Rule.LIBRARIES_KNOW_NO_HADOOP, "myrmex.colony.Intruder", "org.apache.hadoop.fs.Path"),
        arguments(
            Rule.ONLY_LEARNING_KNOWS_THE_NETWORKS,
            "myrmex.jobs.Intruder",
            "org.nd4j.linalg.factory.Nd4j"),
        arguments(
            Rule.PACKAGES_KEEP_THEIR_ORDER,
            "myrmex.jobs.engine.Intruder",
            "myrmex.jobs.stage.Stage"),
        arguments(
            Rule.PACKAGES_KEEP_THEIR_ORDER,
            "myrmex.etl.format.slurm.Intruder",
            "myrmex.etl.format.pbs.PbsReader"),
        arguments(
            Rule.PACKAGES_KEEP_THEIR_ORDER, "myrmex.colony.lp.Intruder", "myrmex.colony.Scheduler"),
        arguments(Rule.PACKAGES_KEEP_THEIR_ORDER, "myrmex.etl.unlisted.Intruder", "String"),
        arguments(Rule.ONLY_THE_KERNELS_KNOW_JCUDA, "myrmex.jobs.Intruder", "jcuda.Pointer"),
        arguments(Rule.NAMES_SAY_WHAT_THINGS_ARE, "myrmex.core.FleetManager", "String"),
        arguments(Rule.NAMES_SAY_WHAT_THINGS_ARE, "myrmex.core.util.Intruder", "String"));
  }

  @ParameterizedTest
  @MethodSource("breaches")
  void aBreachIsRejected(Rule rule, String intruder, String fieldType, @TempDir Path folder)
      throws IOException {
    JavaClasses classes = compile(Map.of(intruder, fieldType), folder);

    assertThatThrownBy(() -> rule.rule.check(classes))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(intruder);
  }

  @Test
  void aCycleIsRejected(@TempDir Path folder) throws IOException {
    String hen = "myrmex.jobs.coop.Hen";
    String egg = "myrmex.jobs.nest.Egg";
    JavaClasses classes = compile(Map.of(hen, egg, egg, hen), folder);

    assertThatThrownBy(() -> Rule.PACKAGES_KEEP_THEIR_ORDER.rule.check(classes))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(hen, egg);
  }

  /** Classes of these names, each with one field of the given type. */
  private static JavaClasses compile(Map<String, String> fieldTypes, Path folder)
      throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-proc:none"));
    for (Map.Entry<String, String> entry : fieldTypes.entrySet()) {
      int dot = entry.getKey().lastIndexOf('.');
      String name = entry.getKey().substring(dot + 1);
      String source =
          "package %s; public class %s { %s field; }"
              .formatted(entry.getKey().substring(0, dot), name, entry.getValue());
      arguments.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
    }
    int exitCode =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, arguments.toArray(String[]::new));
    assertThat(exitCode).isZero();
    return new ClassFileImporter().importPath(folder);
  }
}
