package myrmex.etl.format.pbs;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import myrmex.etl.text.BadLineException;

/** The hosts of a run and its cores on each, in the order of their first mention. */
final class PbsHosts {
  static final int MOST_HOSTS = 100_000;
  static final int MOST_CORES_PER_HOST = 65_536;

  private static final Pattern NAME = Pattern.compile("[^\\s()+*/]{1,255}");
  private static final Pattern VNODE_NUMBER = Pattern.compile("\\[[0-9]+]$");
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,15}");
  private static final String NCPUS = "ncpus=";

  private final Map<String, Integer> cores = new LinkedHashMap<>();
  private final String key;
  private final String value;

  private PbsHosts(String key, PbsText text) {
    this.key = key;
    this.value = text.text(key);
  }

  /** From {@code exec_vnode} if that gives any core, and otherwise from {@code exec_host}. */
  static PbsHosts of(PbsText text) throws BadLineException {
    PbsHosts vnodes = new PbsHosts("exec_vnode", text);
    for (String chunk : vnodes.chunks()) {
      vnodes.addVnode(chunk.replace("(", "").replace(")", ""));
    }
    PbsHosts hosts = new PbsHosts("exec_host", text);
    if (vnodes.totalCores() > 0 || hosts.value.isEmpty()) {
      return vnodes;
    }
    for (String chunk : hosts.chunks()) {
      hosts.addHost(chunk);
    }
    return hosts;
  }

  private String[] chunks() {
    return value.isEmpty() ? new String[0] : value.split("\\+", -1);
  }

  /** Such as {@code b[0]:ncpus=2:mem=1gb}. */
  private void addVnode(String chunk) throws BadLineException {
    String[] parts = chunk.split(":", -1);
    long count = 0;
    for (String resource : parts) {
      count = resource.startsWith(NCPUS) ? number(resource.substring(NCPUS.length())) : count;
    }
    add(VNODE_NUMBER.matcher(parts[0]).replaceFirst(""), count);
  }

  /** Such as {@code n1/0*24}, {@code n1/3} or {@code n1/0-3,8}. */
  private void addHost(String chunk) throws BadLineException {
    String[] slotsAndEach = chunk.split("\\*", 2);
    String[] nameAndSlots = slotsAndEach[0].split("/", 2);
    long slots = nameAndSlots.length == 1 ? 1 : 0;
    for (String range : nameAndSlots.length == 1 ? new String[0] : nameAndSlots[1].split(",", -1)) {
      String[] ends = range.split("-", 2);
      long size = number(ends[ends.length - 1]) - number(ends[0]) + 1;
      if (size < 1) {
        throw malformed();
      }
      slots = capped(slots + size);
    }
    add(nameAndSlots[0], slots * (slotsAndEach.length == 1 ? 1 : capped(number(slotsAndEach[1]))));
  }

  private static long capped(long count) {
    return Math.min(count, MOST_CORES_PER_HOST + 1);
  }

  private long number(String digits) throws BadLineException {
    if (!NUMBER.matcher(digits).matches()) {
      throw malformed();
    }
    return Long.parseLong(digits);
  }

  private void add(String host, long count) throws BadLineException {
    if (!NAME.matcher(host).matches()) {
      throw malformed();
    }
    if (cores.merge(host, (int) capped(count), Integer::sum) > MOST_CORES_PER_HOST) {
      throw new BadLineException(
          key + " has more than the limit of " + MOST_CORES_PER_HOST + " cores on one host");
    }
    if (cores.size() > MOST_HOSTS) {
      throw new BadLineException(key + " has more than the limit of " + MOST_HOSTS + " hosts");
    }
  }

  private BadLineException malformed() {
    return BadLineException.of(
        key, value, "a list such as n1/0*24+n2/0-3 or (n1:ncpus=4)+(n2:ncpus=4)");
  }

  int count() {
    return cores.size();
  }

  long totalCores() {
    return cores.values().stream().mapToLong(Integer::longValue).sum();
  }

  /** Such as {@code n1+n2}. */
  String names() {
    return String.join("+", cores.keySet());
  }

  /** Such as {@code 24+4}. */
  String coresOfEach() {
    return cores.values().stream().map(Object::toString).collect(Collectors.joining("+"));
  }
}
