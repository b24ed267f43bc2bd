package myrmex.grid.replanning;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import myrmex.grid.execution.ReschedulingPolicy;
import myrmex.grid.study.Scenario;

/** The policies of {@code grid dag}. */
public enum DagPolicy {
  HEFT,
  PERIODIC,
  ON_CHANGE,
  GDERM,
  GDERM_IMMUNE,
  GDERM_COLONY,
  GDERM_NO_DYNAMICS,
  GDERM_NO_VIEWS,
  GDERM_NO_TRIGGERS,
  GDERM_NO_DOMAIN,
  GDERM_STRICT_HORIZON;

  /** A new one, for one execution. */
  ReschedulingPolicy start(Scenario scenario, int resources, long seed) {
    return switch (this) {
      case HEFT -> new BaselinePolicies.Static();
      case PERIODIC -> new BaselinePolicies.Periodic(scenario);
      case ON_CHANGE -> new BaselinePolicies.OnChange();
      default -> new Gderm(parts(), scenario, resources, seed);
    };
  }

  private Set<Gderm.Part> parts() {
    Set<Gderm.Part> parts =
        EnumSet.of(Gderm.Part.DYNAMICS, Gderm.Part.VIEWS, Gderm.Part.TRIGGERS, Gderm.Part.DOMAIN);
    switch (this) {
      case GDERM_IMMUNE -> parts.add(Gderm.Part.IMMUNE_SEARCH);
      case GDERM_COLONY -> parts.add(Gderm.Part.COLONY);
      case GDERM_STRICT_HORIZON -> parts.add(Gderm.Part.STRICT_HORIZON);
      case GDERM_NO_DYNAMICS -> parts.remove(Gderm.Part.DYNAMICS);
      case GDERM_NO_VIEWS -> parts.remove(Gderm.Part.VIEWS);
      case GDERM_NO_TRIGGERS -> parts.remove(Gderm.Part.TRIGGERS);
      case GDERM_NO_DOMAIN -> parts.remove(Gderm.Part.DOMAIN);
      default -> {}
    }
    return parts;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
