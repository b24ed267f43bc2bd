package myrmex.queue.site;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.queue.replay.LoggedJob;

/** The cluster's hosts. The later jobs tell which there are, but not by their times. */
final class Hosts {
  /** Jobs keep to some hosts if they have used each so many times, on average. */
  private static final int LEAST_USES = 5;

  private static final int LEAST_JOBS = 20;

  /** A host's runs may seem to overlap for this share of its time, by faults of the log. */
  private static final double OVERLAPS = 0.01;

  private final Map<String, Long> sizes = new HashMap<>();
  private final Map<String, Long> widestStays = new HashMap<>();
  private final Map<String, String> owners = new TreeMap<>();

  /** A host has the most cores that one job held on it, or that earlier jobs held together. */
  Hosts(List<LoggedJob> jobs, History earlier) {
    Stay.byHost(jobs)
        .forEach(
            (host, stays) -> {
              sizes.put(host, stays.stream().mapToLong(Stay::cores).max().orElseThrow());
              owners.put(host, mainQueue(stays));
            });
    widestStays.putAll(sizes);
    Stay.byHost(earlier.started)
        .forEach(
            (host, stays) -> {
              Steps held = new Steps(stays, Stay::startS, Stay::endS, Stay::cores);
              sizes.merge(host, held.usualPeak(earlier.fromS, earlier.untilS, OVERLAPS), Math::max);
              owners.put(host, mainQueue(stays));
            });
  }

  private static String mainQueue(List<Stay> stays) {
    return stays.stream()
        .collect(
            Collectors.groupingBy(
                Stay::queue, TreeMap::new, Collectors.summingDouble(Stay::coreSeconds)))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .orElseThrow()
        .getKey();
  }

  /** For each host, the queue that used it most: in the earlier part, if any did. */
  Map<String, String> owners() {
    return owners;
  }

  long size(String host) {
    return sizes.getOrDefault(host, 0L);
  }

  long cores(Collection<String> hosts) {
    return hosts.stream().mapToLong(this::size).sum();
  }

  /** With only the most that one job held on each. */
  long leastCores(Collection<String> hosts) {
    return hosts.stream().mapToLong(host -> widestStays.getOrDefault(host, 0L)).sum();
  }

  /** The most common size among them, the smaller one in a tie; 1 if there is none. */
  long usualSize(Collection<String> hosts) {
    return hosts.stream()
        .collect(Collectors.groupingBy(this::size, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(1L);
  }

  /** The cores of the hosts to which these jobs kept; empty if they are too few to tell. */
  Optional<Long> confining(List<LoggedJob> jobs) {
    Set<String> used = new HashSet<>();
    long uses = 0;
    for (LoggedJob job : jobs) {
      job.hosts().forEach(host -> used.add(host.name()));
      uses += job.hosts().size();
    }
    return jobs.size() < LEAST_JOBS || uses < (long) LEAST_USES * used.size()
        ? Optional.empty()
        : Optional.of(cores(used)).filter(cores -> cores > 0);
  }
}
