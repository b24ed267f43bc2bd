package myrmex.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** Inside a module, arrows point down {@code package-order.txt}. */
final class PackageOrder extends ArchCondition<JavaClass> {
  private static final String ROOT = "myrmex.";

  /** A package, or a class that has its own entry, and the number of its line. */
  private record Place(String name, int line) {}

  private final Map<String, Integer> lineOf = new HashMap<>();

  PackageOrder() {
    super("keep to package-order.txt");
    try {
      List<String> lines =
          IOUtils.resourceToString("/myrmex/jobs/package-order.txt", UTF_8)
              .lines()
              .filter(line -> !line.startsWith("#"))
              .toList();
      for (int line = 0; line < lines.size(); line++) {
        for (String entry : lines.get(line).split(" ", -1)) {
          lineOf.put(ROOT + entry, line);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void check(JavaClass type, ConditionEvents events) {
    Place from = placeOf(type);
    if (from == null) {
      events.add(SimpleConditionEvent.violated(type, type.getName() + " is in no listed package"));
      return;
    }
    String module = type.getName().substring(0, type.getName().indexOf('.', ROOT.length()) + 1);
    for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
      JavaClass target = dependency.getTargetClass().getBaseComponentType();
      Place to = target.getName().startsWith(module) ? placeOf(target) : null;
      if (to != null && !to.name().equals(from.name()) && to.line() <= from.line()) {
        events.add(SimpleConditionEvent.violated(dependency, dependency.getDescription()));
      }
    }
  }

  private Place placeOf(JavaClass type) {
    String home = type.getPackageName();
    for (String entry :
        List.of(type.getName().replaceAll("\\$.*", ""), home, home.replaceAll("\\w+$", "*"))) {
      if (lineOf.containsKey(entry)) {
        // Classes that are listed together may use each other.
        boolean isClass = !entry.equals(home) && !entry.endsWith("*");
        return new Place(isClass ? "line " + lineOf.get(entry) : home, lineOf.get(entry));
      }
    }
    return null;
  }
}
