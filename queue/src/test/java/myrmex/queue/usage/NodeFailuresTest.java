package myrmex.queue.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.queue.Ending;
import org.junit.jupiter.api.Test;

class NodeFailuresTest {
  private static Site failing(Site site, long seed, ToDoubleFunction<Job> chance) {
    Random random = new Random(~seed);
    return site.change(
        job ->
            job.ending =
                random.nextDouble() < chance.applyAsDouble(job) ? Ending.FAILED : Ending.FINISHED);
  }

  private static List<String> suspects(Site site) {
    return site.usage().nodes().stream().filter(NodeRecord::suspect).map(NodeRecord::host).toList();
  }

  @Test
  void badNodesAreNamedAndNoOthers() {
    for (int seed = 0; seed < 10; seed++) {
      Site site =
          failing(
              Site.healthy(20, 100, seed),
              seed,
              job -> job.hosts.contains("n3") || job.hosts.contains("n7") ? 0.6 : 0.05);

      assertThat(suspects(site)).containsExactlyInAnyOrder("n3", "n7");
    }
  }

  @Test
  void theExpectedFailuresAreThoseOfTheUsersOtherRuns() {
    Site site = Site.healthy(5, 100, 1);
    site.change(
        job -> {
          job.user = "user" + (int) job.start / 3600 % 5;
          boolean fails = job.hosts.contains("n0") || job.user.equals("user0");
          job.ending = fails ? Ending.NODE_FAILURE : Ending.FINISHED;
        });

    NodeRecord worst = site.usage().nodes().get(0);

    assertThat(worst.host()).isEqualTo("n0");
    assertThat(worst.failures()).isEqualTo(100);
    assertThat(worst.expectedFailures()).isCloseTo(20, within(1e-9));
    assertThat(worst.excessCoreHours()).isCloseTo(80 * 4, within(1e-9));
    assertThat(site.usage().problems()).hasAtLeastOneElementOfType(Problem.FailingNodes.class);
  }

  @Test
  void oneUserIsEnoughIfTheFailuresGoOn() {
    Site site = failing(Site.healthy(10, 50, 1), 1, job -> job.hosts.contains("n3") ? 0.7 : 0.02);

    assertThat(suspects(site.change(job -> job.user = "ann"))).containsExactly("n3");
    assertThat(site.change(job -> job.user = "").usage().nodes()).isEmpty();
  }

  @Test
  void aNodeIsNotBlamedForItsUsers() {
    Site site = Site.healthy(10, 200, 1);
    site.change(
        job -> job.user = job.hosts.contains("n0") ? "user" + (int) job.start % 7 % 2 : job.user);

    assertThat(suspects(failing(site, 1, job -> job.user.matches("user[01]") ? 0.8 : 0.02)))
        .isEmpty();
  }

  @Test
  void norForItsQueue() {
    Site site = Site.healthy(10, 200, 1);
    site.change(job -> job.queue = job.hosts.contains("n0") ? "debug" : "batch");

    assertThat(suspects(failing(site, 1, job -> job.queue.equals("debug") ? 0.8 : 0.02))).isEmpty();
  }

  @Test
  void norForOneUsersBurst() {
    Site site = failing(Site.healthy(10, 100, 1), 1, job -> 0.05);
    for (int i = 0; i < 500; i++) {
      Job broken = new Job();
      broken.user = "user2";
      broken.ending = Ending.FAILED;
      site.jobs().add(broken);
    }

    assertThat(suspects(site)).isEmpty();
  }

  @Test
  void norForSharingJobsWithABadOne() {
    Random random = new Random(1);
    Site site = Site.healthy(20, 200, 1);
    site.change(
        job -> job.hosts = random.ints(0, 20).distinct().limit(4).mapToObj(n -> "n" + n).toList());

    assertThat(suspects(failing(site, 1, job -> job.hosts.contains("n3") ? 0.7 : 0.05)))
        .containsExactly("n3");
  }

  /** Each user has bad days, on which all that they run on one node fails. */
  @Test
  void falseAlarmsAreRareWhenFailuresComeInBursts() {
    long alarms =
        IntStream.range(0, 40)
            .filter(
                seed -> {
                  Random random = new Random(seed);
                  Site site = failing(Site.healthy(20, 40, seed), seed, job -> 0.05);
                  for (int burst = 0; burst < 40; burst++) {
                    Job broken = new Job();
                    broken.user = "user" + random.nextInt(8);
                    broken.hosts = List.of("n" + random.nextInt(20));
                    broken.ending = Ending.FAILED;
                    IntStream.range(0, 20).forEach(unused -> site.jobs().add(broken));
                  }
                  return !suspects(site).isEmpty();
                })
            .count();

    assertThat(alarms).isLessThanOrEqualTo(2);
  }
}
