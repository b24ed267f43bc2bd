package myrmex.jobs.replay;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import myrmex.colony.Mechanism;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.ClassFiles;
import myrmex.jobs.stage.SeedOption;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.policy.ColonySettings;
import myrmex.queue.study.PolicyChoice;
import myrmex.queue.study.UserPolicy;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose the policies of a replay. */
final class PolicyOptions {
  private static final int MOST_STEPS = 100_000;

  @Option(
      names = {"--policy", "--policies"},
      split = ",",
      paramLabel = "P",
      description =
          "fcfs, easy, conservative, easy++, fair-share, colony, or the name of a class. Default: all six.")
  private List<String> policies = new ArrayList<>();

  @Option(
      names = "--classpath",
      split = ",",
      paramLabel = "JAR_OR_FOLDER",
      description = "Where the classes of your own policies are.")
  private List<Path> classPath = new ArrayList<>();

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "The orders that the colony tries at an event. Default: ${DEFAULT-VALUE}.")
  private int steps = ColonySettings.DEFAULT_STEPS;

  @Option(
      names = "--without",
      split = ",",
      paramLabel = "MECHANISM",
      description = "Switch off any of the colony's ${COMPLETION-CANDIDATES}.")
  private List<Mechanism> without = new ArrayList<>();

  @Mixin private SeedOption seed = new SeedOption();

  List<Path> inputs() {
    return classPath;
  }

  ColonySettings colony() {
    BadInputException.requireWithin("--steps", steps, 0, MOST_STEPS);
    return new ColonySettings(seed.seed(), steps, Set.copyOf(without));
  }

  /** Empty if none is given. */
  List<PolicyChoice> choices(Configuration conf) throws IOException {
    Map<String, byte[]> classes = ClassFiles.in(classPath, conf);
    List<PolicyChoice> choices = new ArrayList<>();
    for (String typed : policies) {
      String name = typed.strip();
      Optional<BuiltInPolicy> builtIn =
          Stream.of(BuiltInPolicy.values())
              .filter(policy -> keyOf(policy.toString()).equals(keyOf(name)))
              .findFirst();
      if (builtIn.isPresent() && !classes.containsKey(name + ".class")) {
        choices.add(new PolicyChoice.BuiltIn(builtIn.get(), colony()));
      } else if (SourceVersion.isName(name)
          && (name.contains(".") || classes.containsKey(name + ".class"))) {
        choices.add(UserPolicy.checked(name, classes));
      } else {
        throw new BadInputException(
            "--policy has %s; give one of %s, or the full name of a class on --classpath."
                .formatted(BadInputException.quote(typed), List.of(BuiltInPolicy.values())));
      }
    }
    if (!classPath.isEmpty() && choices.stream().noneMatch(UserPolicy.class::isInstance)) {
      throw new BadInputException(
          "--classpath is for a policy of your own; give its class to --policy.");
    }
    return choices;
  }

  /** The same for the obvious spellings of a name. */
  private static String keyOf(String name) {
    return name.toLowerCase(Locale.ROOT)
        .replaceAll("[-_ ]", "")
        .replaceFirst("(pp|plusplus)$", "++")
        .replace("fifo", "fcfs");
  }
}
