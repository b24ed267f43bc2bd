package myrmex.queue.site;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import myrmex.queue.replay.Limit;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Outage;
import myrmex.queue.replay.Pool;
import myrmex.queue.replay.Site;
import myrmex.queue.site.Inference.Kind;
import org.jspecify.annotations.Nullable;

/** Lists what sets a site apart from a plain one. */
final class Inferences {
  /** An inference, of which most components stay null. */
  private static final class Entry {
    final Kind kind;
    final List<String> queues;
    @Nullable String user;
    @Nullable Double fromS;
    @Nullable Double toS;
    @Nullable Double seconds;
    @Nullable Long cores;
    @Nullable Long jobs;
    @Nullable Integer hosts;
    @Nullable Integer hours;

    Entry(Kind kind, List<String> queues) {
      this.kind = kind;
      this.queues = queues;
    }

    Inference inference() {
      return new Inference(kind, user, queues, fromS, toS, seconds, cores, jobs, hosts, hours);
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  private Inferences() {}

  /** By their kinds. */
  static List<Inference> of(Site site, Layout layout, List<LoggedJob> jobs) {
    Inferences all = new Inferences();
    all.addSite(site, jobs);
    for (int place = 0; place < site.pools().size(); place++) {
      Pool pool = site.pools().get(place);
      List<String> queues = pool.queues().stream().sorted().toList();
      if (site.pools().size() > 1) {
        Entry entry = all.add(Kind.POOL, queues);
        entry.cores = pool.cores();
        entry.hosts = layout.names().get(place).size();
      }
      all.addPool(pool, queues);
    }
    return all.entries.stream()
        .map(Entry::inference)
        .sorted(Comparator.comparing(Inference::kind))
        .toList();
  }

  private Entry add(Kind kind, List<String> queues) {
    Entry entry = new Entry(kind, queues);
    entries.add(entry);
    return entry;
  }

  private void addSite(Site site, List<LoggedJob> jobs) {
    if (site.holds()) {
      add(Kind.ELIGIBLE_TIMES, List.of()).jobs =
          jobs.stream().filter(job -> job.eligibleS() > job.submitS()).count();
    }
    for (Outage outage : site.outages()) {
      Entry entry = add(Kind.OUTAGE, List.of());
      entry.fromS = outage.fromS();
      entry.toS = outage.toS();
      entry.seconds =
          outage.announcedS() < outage.fromS() ? outage.fromS() - outage.announcedS() : null;
    }
    if (site.cycleS() > 0) {
      add(Kind.START_DELAY, List.of()).seconds = site.cycleS() / 2;
    }
    DoubleSummaryStatistics bounds =
        site.timetable().longestS().stream()
            .mapToDouble(seconds -> seconds)
            .filter(Double::isFinite)
            .summaryStatistics();
    if (bounds.getCount() > 0) {
      Entry entry = add(Kind.TIMETABLE, List.of());
      entry.hours = (int) bounds.getCount();
      entry.seconds = bounds.getMax();
    }
  }

  private void addPool(Pool pool, List<String> queues) {
    for (Pool.Level level : pool.levels()) {
      Entry entry = add(Kind.CAPACITY, queues);
      entry.fromS = level.fromS();
      entry.cores = Math.round(level.share() * pool.cores());
    }
    if (pool.nodeCores() > 1) {
      add(Kind.WHOLE_NODES, queues).cores = pool.nodeCores();
    }
    if (pool.usableCores() < pool.cores()) {
      add(Kind.USABLE_CORES, queues).cores = pool.usableCores();
    }
    for (Limit limit : pool.limits()) {
      String queue = limit.queue();
      Kind kind = limit.perUser() ? Kind.USER_LIMIT : Kind.QUEUE_CAP;
      Entry entry =
          add(
              Limits.isNone(limit) ? Kind.USER_EXEMPT : kind,
              queue == null ? queues : List.of(queue));
      entry.user = limit.user();
      entry.cores = limit.cores() == Limit.NONE ? null : limit.cores();
      entry.jobs = limit.jobs() == Limit.NONE ? null : limit.jobs();
    }
  }
}
