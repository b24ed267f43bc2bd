package myrmex.queue.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import myrmex.queue.Ending;
import myrmex.queue.load.Capacity;
import myrmex.queue.load.Load;
import myrmex.queue.load.Period;
import myrmex.queue.load.Utilisation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
  private static final double DAY = 86_400;

  @Test
  void utilisationIsExactBetweenTheSlotsEdges() {
    Job job = new Job();
    job.start = 100;
    job.duration = 1000;

    Utilisation load =
        new Site(List.of(job)).usage(OptionalLong.of(10), false).utilisation().orElseThrow();

    assertThat(load.of(load.cluster())).isCloseTo(0.4, within(1e-12));
    assertThat(load.period()).isEqualTo(new Period(100, 1100, false));
  }

  @Test
  void theCapacityCountsHostsThatWereNeverBusyTogether() {
    Site site = Site.healthy(1, 6, 1);
    site.change(job -> job.hosts = List.of("n" + (int) job.start / 3600 % 3));

    Utilisation load = site.usage().utilisation().orElseThrow();

    assertThat(load.capacity()).isEqualTo(new Capacity(12, 12, Capacity.Basis.HOSTS, 3));
    assertThat(load.of(load.cluster())).isCloseTo(1 / 3.0, within(1e-12));
  }

  @Test
  void butNotHostsThatReplacedOthers() {
    Site site = Site.healthy(1, 2, 1);
    double halfYear = 180 * 86_400;
    site.change(
        job -> {
          job.hosts = List.of(job.start == 0 ? "old" : "new");
          job.start = job.start == 0 ? 0 : halfYear;
          job.duration = halfYear;
        });

    assertThat(site.usage().utilisation().orElseThrow().capacity().cores()).isEqualTo(5);
  }

  @Test
  void onSharedOrUnnamedHostsItIsThePeak() {
    for (List<String> hosts : List.of(List.of("n0"), List.<String>of())) {
      Site site = Site.healthy(5, 2, 1).change(job -> job.hosts = hosts);

      assertThat(site.usage().utilisation().orElseThrow().capacity())
          .isEqualTo(new Capacity(20, 20, Capacity.Basis.PEAK, hosts.size()));
    }
  }

  @Test
  void withoutHostsABriefOverlapIsNoCapacity() {
    Site site = Site.healthy(5, 100, 1).change(job -> job.hosts = List.of());
    site.jobs().get(0).duration += 600;
    site.jobs().get(9).duration -= 1200;

    Utilisation load = site.usage().utilisation().orElseThrow();

    assertThat(load.cluster().peakRunningCores()).isEqualTo(24);
    assertThat(load.capacity().cores()).isEqualTo(20);
  }

  @Test
  void anOutageIsAStandstill() {
    Site site = Site.healthy(2, 4, 1);
    site.jobs()
        .subList(4, 8)
        .forEach(
            job -> {
              job.start += 7200;
              job.wait = 7200;
            });

    assertThat(site.usage().utilisation().orElseThrow().idle().standstillHours()).isEqualTo(2);
  }

  /** Ten hosts are always full. One job began ten days before the two that the log is of. */
  private static Site slice() {
    Site site = Site.healthy(10, 48, 1).change(job -> job.start += 10 * DAY);
    site.jobs().get(0).start = 0;
    site.jobs().get(0).duration += 10 * DAY;
    return site;
  }

  @Test
  void theLongJobsThatReachBeyondASliceOfALogDoNotWidenIt() {
    Site site = slice();
    site.jobs().get(479).duration += 5 * DAY;

    Utilisation load = site.usage().utilisation().orElseThrow();

    assertThat(load.period()).isEqualTo(new Period(10 * DAY + 3600, 12 * DAY - 3900, false));
    assertThat(load.of(load.cluster())).isCloseTo(1, within(1e-9));
  }

  @Test
  void aSliceWithoutItsLastJobsSaysSo() {
    Site site = slice();
    site.jobs().removeIf(job -> job.start > 11.5 * DAY && !job.hosts.contains("n1"));

    assertThat(site.usage().utilisation().orElseThrow().period().missesLastJobs()).isTrue();
  }

  @Test
  void aClusterThatFillsFromEmptyIsNoSlice() {
    Site site = Site.healthy(10, 4, 1);
    site.change(job -> job.start += 300 * Integer.parseInt(job.hosts.get(0).substring(1)));

    assertThat(site.usage().utilisation().orElseThrow().period())
        .isEqualTo(new Period(0, 4 * 3600 + 2700, false));
  }

  @Test
  void waitsHaveExactQuantilesByQueueAndSize() {
    List<Job> jobs = new ArrayList<>();
    for (int i = 1; i <= 100; i++) {
      Job job = new Job();
      job.wait = i;
      job.held = 1;
      job.cores = i <= 10 ? 1 : i <= 30 ? 4 : 5;
      job.queue = i <= 10 ? "debug" : "batch";
      jobs.add(job);
    }

    List<Waits> waits = new Site(jobs).usage().waits();

    assertThat(waits.get(0))
        .isEqualTo(new Waits(Waits.By.ALL, "", 100, 50.5, 50, 90, 99, 100, 0, 0, 49.5, 89, true));
    assertThat(waits.subList(1, waits.size()))
        .extracting(Waits::name, Waits::runs, Waits::medianS)
        .containsExactly(
            tuple("batch", 90L, 55.0),
            tuple("debug", 10L, 5.0),
            tuple("1 core", 10L, 5.0),
            tuple("2 to 4 cores", 20L, 20.0),
            tuple("5 to 16 cores", 70L, 65.0));
  }

  @Test
  void whatTheLogCannotShowIsUnknown() {
    Site site =
        Site.healthy(2, 2, 1)
            .change(
                job -> {
                  job.cpuShare = job.memoryShare = job.limit = job.wait = Double.NaN;
                  job.ending = Ending.UNKNOWN;
                });

    Consumption total = site.usage().total();

    assertThat(total.coreHours()).isEqualTo(16);
    assertThat(total.gpuHours()).isNaN();
    assertThat(total.meanWaitS()).isNaN();
    assertThat(Waste.values()).allSatisfy(kind -> assertThat(total.waste(kind).wasted()).isNaN());
    assertThat(site.usage().nodes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"zebrowski, zebrowskilab", "smithlab, smith", "li, li_gpu", "jdoe42, JDoe-1"})
  void aQueueThatIsNamedAfterItsOwnerIsRenamed(String user, String queue) {
    Site site = Site.healthy(1, 1, 1);
    site.change(job -> job.user = user).change(job -> job.queue = queue);

    assertThat(Share.namesOf(site.usage(OptionalLong.empty(), true).queues()))
        .containsExactly("queue #1");
  }

  @Test
  void pseudonymsGoByRankAndCoverWhatIsNamedAfterAnOwner() {
    Job large = new Job();
    large.user = "zoe";
    large.account = "smith-lab";
    large.queue = "Smith_gpu";
    large.hosts = List.of("smith01");
    large.cores = 8;

    Usage usage = new Site(List.of(new Job(), large)).usage(OptionalLong.empty(), true);

    assertThat(usage.users())
        .extracting(Share::name, share -> share.consumption().coreHours())
        .containsExactly(tuple("user #1", 8.0), tuple("user #2", 4.0));
    assertThat(Share.namesOf(usage.accounts())).containsExactly("account #1", "account #2");
    assertThat(Share.namesOf(usage.queues())).containsExactly("queue #1", "batch");
    assertThat(usage.utilisation().orElseThrow().queues())
        .extracting(Load::name)
        .containsExactly("queue #1", "batch");
    assertThat(usage.nodes()).extracting(NodeRecord::host).containsOnly("host #1", "n0");
  }
}
