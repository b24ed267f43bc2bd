package myrmex.queue.site;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.queue.Run;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Pool;
import myrmex.queue.replay.Site;

/**
 * How the hosts are divided into pools.
 *
 * @param site without any other rule
 * @param names the hosts of each pool
 */
record Layout(Site site, Hosts hosts, List<List<String>> names) {
  /** Two queues share a pool if one spent more than this share of its time on the other's hosts. */
  private static final double STRAY = 0.05;

  /** Each pool is replayed by itself, so the smaller ones beyond these join the first. */
  private static final int MOST_POOLS = 32;

  /** Runs may seem to overlap for this share of the time, by faults of the log. */
  private static final double OVERLAPS = 0.005;

  private record Group(Set<String> queues, List<String> hosts, long cores) {}

  /**
   * A group of queues whose hosts cannot hold one of its jobs is no pool, and joins the first.
   *
   * @param mayGrow whether the pools may have more than {@code cores}, if their loads show it
   */
  static Layout of(
      List<LoggedJob> jobs, History earlier, History whole, long cores, boolean mayGrow) {
    Hosts hosts = new Hosts(jobs, earlier);
    List<Group> groups = groups(earlier, hosts);
    while (groups.size() > 1) {
      Layout layout = of(groups, hosts).sized(whole, cores, mayGrow);
      int tooSmall = layout.tooSmallFor(jobs);
      if (tooSmall < 0) {
        return layout;
      }
      groups.remove(tooSmall == 0 ? groups.size() - 1 : tooSmall);
    }
    List<String> all = List.copyOf(hosts.owners().keySet());
    Site site = Site.plain(cores).withEachPool(pool -> pool.withHostCores(hosts.usualSize(all)));
    return new Layout(site, hosts, List.of(all));
  }

  /** The first group takes the hosts that no other has. */
  private static Layout of(List<Group> groups, Hosts hosts) {
    Set<String> rest = new TreeSet<>(hosts.owners().keySet());
    groups.stream().skip(1).forEach(group -> group.hosts().forEach(rest::remove));
    List<List<String>> own = new ArrayList<>();
    List<Pool> pools = new ArrayList<>();
    for (Group group : groups) {
      List<String> names = own.isEmpty() ? List.copyOf(rest) : group.hosts();
      own.add(names);
      pools.add(Pool.of(group.queues(), hosts.cores(names)).withHostCores(hosts.usualSize(names)));
    }
    return new Layout(Site.plain(1).withPools(pools), hosts, own);
  }

  /**
   * Gives each pool its hosts' cores, or its peak load if that is more. If the cluster has fewer,
   * the pools give up cores that they never needed, the largest pool first: those that only jobs
   * side by side showed, and then those of hosts that may have replaced others.
   */
  private Layout sized(History whole, long cores, boolean mayGrow) {
    long[] peaks =
        split(whole).stream()
            .mapToLong(own -> own.busy.usualPeak(own.fromS, own.untilS, OVERLAPS))
            .toArray();
    long[] sizes = new long[peaks.length];
    Arrays.setAll(sizes, pool -> Math.max(peaks[pool], site.pools().get(pool).cores()));
    trim(sizes, cores, pool -> Math.max(peaks[pool], hosts.leastCores(names.get(pool))));
    trim(sizes, cores, pool -> Math.max(1, peaks[pool]));
    Site shown =
        site.withPools(
            IntStream.range(0, sizes.length)
                .mapToObj(pool -> site.pools().get(pool).resized(sizes[pool]))
                .toList());
    return new Layout(
        mayGrow && shown.cores() > cores ? shown : shown.resized(cores), hosts, names);
  }

  private static void trim(long[] sizes, long cores, IntToLongFunction least) {
    for (int pool = 0; pool < sizes.length; pool++) {
      long excess = Math.max(0, Arrays.stream(sizes).sum() - cores);
      sizes[pool] = Math.max(least.applyAsLong(pool), sizes[pool] - excess);
    }
  }

  private int tooSmallFor(List<LoggedJob> jobs) {
    int[] pools = site.poolsOf(jobs);
    for (int job = 0; job < pools.length; job++) {
      if (jobs.get(job).cores() > site.pools().get(pools[job]).cores()) {
        return pools[job];
      }
    }
    return -1;
  }

  /** The groups of queues that kept to hosts of their own, the largest first. */
  private static List<Group> groups(History earlier, Hosts hosts) {
    Map<String, Set<String>> linked = linkedQueues(earlier, hosts);
    Map<String, List<LoggedJob>> jobs = earlier.startedBy(job -> job.owner().queue());
    Map<String, List<String>> owned =
        hosts.owners().entrySet().stream()
            .collect(
                Collectors.groupingBy(
                    Map.Entry::getValue,
                    Collectors.mapping(Map.Entry::getKey, Collectors.toList())));
    List<Group> groups = new ArrayList<>();
    linked.forEach(
        (queue, queues) -> {
          if (queue.equals(queues.iterator().next())) {
            List<String> own = allOf(queues, owned);
            if (!own.isEmpty() && hosts.confining(allOf(queues, jobs)).isPresent()) {
              groups.add(new Group(Collections.unmodifiableSet(queues), own, hosts.cores(own)));
            }
          }
        });
    groups.sort(Comparator.comparingLong(Group::cores).reversed());
    return groups.subList(0, Math.min(groups.size(), MOST_POOLS));
  }

  private static <T> List<T> allOf(Set<String> queues, Map<String, List<T>> byQueue) {
    return queues.stream()
        .flatMap(queue -> byQueue.getOrDefault(queue, List.of()).stream())
        .toList();
  }

  /** For each queue, those with which it shares hosts, directly or through others. */
  private static Map<String, Set<String>> linkedQueues(History earlier, Hosts hosts) {
    Map<String, Map<String, Double>> spent = new TreeMap<>();
    for (LoggedJob job : earlier.started) {
      for (Run.Host host : job.hosts()) {
        String queue = job.owner().queue();
        spent
            .computeIfAbsent(queue, unused -> new HashMap<>())
            .merge(
                hosts.owners().getOrDefault(host.name(), queue),
                Math.max(1, host.cores()) * job.runS(),
                Double::sum);
      }
    }
    Map<String, Set<String>> linked = new TreeMap<>();
    spent.forEach(
        (queue, byOwner) -> {
          double total = byOwner.values().stream().mapToDouble(seconds -> seconds).sum();
          byOwner.forEach(
              (owner, seconds) -> link(linked, queue, seconds > STRAY * total ? owner : queue));
        });
    return linked;
  }

  private static void link(Map<String, Set<String>> linked, String one, String other) {
    Set<String> ones = linked.computeIfAbsent(one, queue -> new TreeSet<>(Set.of(queue)));
    Set<String> others = linked.computeIfAbsent(other, queue -> new TreeSet<>(Set.of(queue)));
    if (!ones.contains(other)) {
      Set<String> larger = ones.size() >= others.size() ? ones : others;
      for (String queue : ones.size() >= others.size() ? others : ones) {
        larger.add(queue);
        linked.put(queue, larger);
      }
    }
  }

  /** A site of these pools, with the outages and the capacity over time that a history shows. */
  Site withCalendar(Site ruled, History whole) {
    List<History> histories = split(whole);
    List<Pool> pools = new ArrayList<>();
    for (Pool pool : ruled.pools()) {
      History own = histories.get(pools.size());
      List<String> its = names.get(pools.size());
      pools.add(
          pool.withLevels(
              its.isEmpty()
                  ? Plateaus.of(own, pool.cores())
                  : HostsInService.of(own, its, hosts, pool.cores())));
    }
    return ruled.withPools(pools).withOutages(Outages.of(whole, ruled));
  }

  /** What happened in each pool. */
  List<History> split(History whole) {
    if (names.size() == 1) {
      return List.of(whole);
    }
    List<List<LoggedJob>> own = new ArrayList<>();
    names.forEach(unused -> own.add(new ArrayList<>()));
    int[] pools = site.poolsOf(whole.jobs);
    for (int job = 0; job < pools.length; job++) {
      own.get(pools[job]).add(whole.jobs.get(job));
    }
    return own.stream().map(jobs -> new History(jobs, whole.untilS)).toList();
  }
}
