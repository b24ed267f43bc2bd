package myrmex.jobs;

import static com.tngtech.archunit.core.importer.ImportOption.Predefined.DO_NOT_INCLUDE_TESTS;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.core.importer.Locations;
import com.tngtech.archunit.lang.ArchRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Which module may use which. This module sees them all, so the rules are checked here. */
class ArchitectureTest {
  private static final String CORE = "myrmex.core..";
  private static final String GPU = "myrmex.gpu..";
  private static final String COLONY = "myrmex.colony..";
  private static final String ETL = "myrmex.etl..";
  private static final String JOBS = "myrmex.jobs..";

  private static final ClassFileImporter IMPORTER =
      new ClassFileImporter()
          .withImportOption(DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"));
  private static final JavaClasses PRODUCT = IMPORTER.importPackages("myrmex");

  @SuppressWarnings("ImmutableEnumChecker") // ArchUnit's rules are immutable, but not marked so.
  enum Rule {
    ARROWS_POINT_DOWN(
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture()
            .layer("jobs")
            .definedBy(JOBS)
            .layer("trace-etl")
            .definedBy(ETL)
            .layer("ant-colony")
            .definedBy(COLONY)
            .layer("gpu-kernels")
            .definedBy(GPU)
            .layer("core")
            .definedBy(CORE)
            .whereLayer("trace-etl")
            .mayOnlyAccessLayers("core")
            .whereLayer("ant-colony")
            .mayOnlyAccessLayers("gpu-kernels", "core")
            .whereLayer("gpu-kernels")
            .mayOnlyAccessLayers("core")
            .whereLayer("core")
            .mayNotAccessAnyLayer()),
    LIBRARIES_KNOW_NO_HADOOP(
        noClasses()
            .that()
            .resideOutsideOfPackages(ETL, JOBS)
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
    PACKAGES_FORM_NO_CYCLE(slices().matching("myrmex.(**)").should().beFreeOfCycles()),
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
        arguments(Rule.ARROWS_POINT_DOWN, "myrmex.unlisted.Intruder", "String"),
        arguments(
            Rule.LIBRARIES_KNOW_NO_HADOOP, "myrmex.colony.Intruder", "org.apache.hadoop.fs.Path"),
        arguments(Rule.ONLY_THE_KERNELS_KNOW_JCUDA, "myrmex.jobs.Intruder", "jcuda.Pointer"),
        arguments(
            Rule.PACKAGES_FORM_NO_CYCLE, "myrmex.jobs.engine.Intruder", "myrmex.jobs.stage.Stage"),
        arguments(Rule.NAMES_SAY_WHAT_THINGS_ARE, "myrmex.core.FleetManager", "String"),
        arguments(Rule.NAMES_SAY_WHAT_THINGS_ARE, "myrmex.core.util.Intruder", "String"));
  }

  @ParameterizedTest
  @MethodSource("breaches")
  void aBreachIsRejected(Rule rule, String intruder, String fieldType, @TempDir Path folder)
      throws IOException {
    compile(intruder, fieldType, folder);
    Set<Location> locations = new HashSet<>(Locations.ofPackage("myrmex"));
    locations.add(Location.of(folder));
    JavaClasses classes = IMPORTER.importLocations(locations);

    assertThatThrownBy(() -> rule.rule.check(classes))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(intruder);
  }

  private static void compile(String name, String fieldType, Path folder) throws IOException {
    int dot = name.lastIndexOf('.');
    Path source =
        Files.writeString(
            folder.resolve("Source.java"),
            "package %s; class %s { %s field; }"
                .formatted(name.substring(0, dot), name.substring(dot + 1), fieldType));
    int exitCode =
        ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString());
    assertThat(exitCode).isZero();
  }
}
