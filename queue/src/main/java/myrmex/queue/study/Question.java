package myrmex.queue.study;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.policy.ColonySettings;
import org.jspecify.annotations.Nullable;

/**
 * What a study is to compare.
 *
 * @param policies empty for the built-in ones
 * @param quick whether to leave out those built-in ones that would be slow on this log
 * @param plain whether to replay on one pool of cores, without the site's rules
 * @param colony its seed is also that of the intervals
 */
public record Question(
    List<ClusterSize> sizes,
    List<PolicyChoice> policies,
    boolean quick,
    boolean plain,
    double load,
    @Nullable Target target,
    ColonySettings colony) {
  /** The most sizes times policies. */
  public static final int MOST_TRIALS = 240;

  /** A quick study has a policy if its effort times the jobs is at most this. */
  private static final long QUICK_EFFORT = 800_000;

  /** A search replays each policy some twenty times, and often with long queues. */
  private static final Set<BuiltInPolicy> SEARCHED =
      EnumSet.of(BuiltInPolicy.EASY, BuiltInPolicy.EASY_PLUS_PLUS, BuiltInPolicy.FAIR_SHARE);

  public Question {
    long count = policies.isEmpty() ? BuiltInPolicy.values().length : policies.size();
    if (sizes.size() * count > MOST_TRIALS) {
      throw new BadInputException(
          "%d sizes and %d policies are %d replays; the most is %d. Give fewer to --cores or --policy."
              .formatted(sizes.size(), count, sizes.size() * count, MOST_TRIALS));
    }
  }

  /** The built-in policies that the default would have had, besides these. */
  public List<String> leftOutOf(Set<String> replayed) {
    return Stream.of(BuiltInPolicy.values())
        .map(Object::toString)
        .filter(name -> policies.isEmpty() && !replayed.contains(name))
        .toList();
  }

  /** For a log of so many jobs, whose site runs something like {@code own}. */
  List<PolicyChoice> policiesFor(int jobs, BuiltInPolicy own) {
    if (!policies.isEmpty()) {
      return policies;
    }
    List<PolicyChoice> chosen = new ArrayList<>();
    for (BuiltInPolicy policy : BuiltInPolicy.values()) {
      PolicyChoice choice = new PolicyChoice.BuiltIn(policy, colony);
      boolean slow =
          (target != null && !SEARCHED.contains(policy))
              || (quick && choice.effort() > 1 && (long) choice.effort() * jobs > QUICK_EFFORT);
      if (policy == own || !slow) {
        chosen.add(choice);
      }
    }
    return chosen;
  }
}
