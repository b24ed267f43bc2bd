package myrmex.colony.placement;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.estate.Rules.Rule;
import myrmex.colony.packing.Demands;
import myrmex.colony.placement.Backtracking.Outcome;
import myrmex.core.BadInputException;

/** Names the few rules that stand in the way of a placement. */
public final class Conflicts {
  private static final int MOST_RULES_SHOWN = 10;
  private static final int MOST_SERIES_IN_A_PROOF = 1000;
  private static final long TRIALS_PER_QUESTION = 20_000;
  private static final long TRIALS_PER_PROOF = 2_000_000;

  /** Of trials and values read. It is a few seconds, and repeats as a time limit would not. */
  private static final long MOST_WORK = 200_000_000;

  private final Site site;
  private long work;

  private Conflicts(Site site) {
    this.site = site;
  }

  /** Before a search: refuses what plainly has no placement, with a minimal set of rules. */
  public static void check(Demands demands, Estate estate, Rules rules) {
    Site site = new Site(demands, estate, rules);
    Contradiction.in(site)
        .ifPresent(
            found -> {
              throw new Conflicts(site).refusal(found);
            });
  }

  /**
   * After a search that found no placement: the error to throw in place of its own.
   *
   * @param failure the search's, which stands if the hosts and rules are not at fault
   */
  public static BadInputException explain(
      Demands demands, Estate estate, Rules rules, BadInputException failure) {
    Conflicts conflicts = new Conflicts(new Site(demands, estate, rules));
    return Contradiction.in(conflicts.site)
        .map(conflicts::refusal)
        .orElseGet(() -> conflicts.narrow(failure));
  }

  private BadInputException refusal(Contradiction found) {
    List<Rule> core =
        minimal(
            found.rules(),
            rules -> {
              work += readingWork();
              return Contradiction.in(site.under(rules)).isPresent();
            });
    String reason = Contradiction.in(site.under(core)).orElseThrow().reason();
    return new BadInputException(
        core.isEmpty()
            ? "the hosts are too few or too small: %s.".formatted(reason)
            : "%s cannot be met: %s.%s".formatted(these(core), reason, listed(core)));
  }

  private BadInputException narrow(BadInputException failure) {
    Backtracking whole = new Backtracking(site, everySeries());
    if (whole.search(TRIALS_PER_QUESTION) == Outcome.FOUND) {
      return new BadInputException(
          failure.getMessage()
              + " The hosts and rules do allow a placement: raise --time, or --max-moves if it is set.",
          failure);
    }
    Predicate<List<Rule>> conflict =
        rules -> search(rules, everySeries(), TRIALS_PER_QUESTION) != Outcome.FOUND;
    // A large site allows few questions, so the rules of the bundle that found no host are asked
    // first.
    List<Rule> suspects =
        site.rules().all().stream()
            .filter(
                rule ->
                    rule instanceof Rules.Provisioning
                        || seriesOf(rule)
                            .anyMatch(one -> site.bundles().bundleOf()[one] == whole.stuck()))
            .toList();
    List<Rule> core = minimal(conflict.test(suspects) ? suspects : site.rules().all(), conflict);
    // If the rules' own series have no placement, then neither have all.
    boolean proven =
        isImpossible(core, core.stream().flatMapToInt(Conflicts::seriesOf).distinct().toArray())
            || isImpossible(core, everySeries().toArray());
    String message;
    if (core.isEmpty()) {
      message =
          (proven
                  ? "the hosts are too few: the %d series do not fit the %s%s. Add hosts."
                  : "no placement was found for the %d series on the %s%s. Add hosts, or raise --time.")
              .formatted(
                  site.demands().size(),
                  site.hostsInWords(),
                  site.rules().all().isEmpty() ? "" : ", even without the rules");
    } else {
      message =
          (proven
                  ? "%s cannot be met on these hosts.%s"
                  : "no placement was found that keeps %s. Relax one, add hosts or raise --time.%s")
              .formatted(these(core), listed(core));
    }
    return new BadInputException(message, failure);
  }

  private boolean isImpossible(List<Rule> rules, int[] series) {
    return series.length <= MOST_SERIES_IN_A_PROOF
        && search(rules, Arrays.stream(series), TRIALS_PER_PROOF) == Outcome.IMPOSSIBLE;
  }

  private IntStream everySeries() {
    return IntStream.range(0, site.demands().size());
  }

  private long readingWork() {
    return site.demands().size() * (200L + site.steps() * site.demands().metrics().size() / 4);
  }

  private Outcome search(List<Rule> rules, IntStream series, long mostTrials) {
    Backtracking search = new Backtracking(site.under(rules), series);
    Outcome outcome = search.search(mostTrials);
    work += search.trials() + readingWork();
    return outcome;
  }

  /**
   * Junker's QuickXplain. Once the work is spent no more rules are dropped, so those that remain
   * still conflict.
   */
  private List<Rule> minimal(List<Rule> rules, Predicate<List<Rule>> conflict) {
    return needed(List.of(), true, rules, some -> work < MOST_WORK && conflict.test(some));
  }

  /** Those of the candidates that the kept rules need for a conflict. */
  private static List<Rule> needed(
      List<Rule> kept, boolean keptGrew, List<Rule> candidates, Predicate<List<Rule>> conflict) {
    if (keptGrew && conflict.test(kept)) {
      return List.of();
    }
    if (candidates.size() <= 1) {
      return candidates;
    }
    List<Rule> first = candidates.subList(0, candidates.size() / 2);
    List<Rule> second = candidates.subList(first.size(), candidates.size());
    List<Rule> ofSecond = needed(joined(kept, first), true, second, conflict);
    return joined(needed(joined(kept, ofSecond), !ofSecond.isEmpty(), first, conflict), ofSecond);
  }

  private static List<Rule> joined(List<Rule> some, List<Rule> others) {
    return Stream.concat(some.stream(), others.stream()).toList();
  }

  private static IntStream seriesOf(Rule rule) {
    if (rule instanceof Rules.Limit limit) {
      return Arrays.stream(limit.members());
    }
    if (rule instanceof Rules.Together together) {
      return Arrays.stream(together.members());
    }
    return rule instanceof Rules.Pin pin ? IntStream.of(pin.series()) : IntStream.empty();
  }

  private static String these(List<Rule> rules) {
    return rules.size() == 1 ? "this rule" : "these %d rules".formatted(rules.size());
  }

  private String listed(List<Rule> rules) {
    return rules.stream()
            .limit(MOST_RULES_SHOWN)
            .map(
                rule -> {
                  String names = site.names(seriesOf(rule).toArray());
                  return "\n  " + rule.text() + (rule.text().contains(names) ? "" : ": " + names);
                })
            .collect(Collectors.joining())
        + (rules.size() > MOST_RULES_SHOWN
            ? "\n  and %d more".formatted(rules.size() - MOST_RULES_SHOWN)
            : "");
  }
}
