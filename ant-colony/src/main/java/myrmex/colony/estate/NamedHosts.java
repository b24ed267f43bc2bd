package myrmex.colony.estate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;

/** Numbers the hosts that the user's files name, and finds the type of each. */
final class NamedHosts {
  private static final Pattern TYPE_AND_NUMBER = Pattern.compile("(.+)-[0-9]+");

  private final HostTable table;
  private final Map<String, String> statedTypes;
  private final List<String> typeNames;
  private final List<Estate.Host> hosts = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final int[] counts;

  /** The stated types are those that a placement gives its hosts. */
  NamedHosts(HostTable table, Map<String, String> statedTypes) {
    this.table = table;
    this.statedTypes = statedTypes;
    typeNames = table.types().stream().map(HostType::name).toList();
    counts = new int[typeNames.size()];
    table.inventory().forEach(this::add);
  }

  private int add(Estate.Host host) {
    numbers.put(host.name(), hosts.size());
    hosts.add(host);
    counts[host.type()]++;
    return hosts.size() - 1;
  }

  boolean has(String name) {
    return numbers.containsKey(name);
  }

  /** The file is the one that names the host. */
  int numberOf(String name, String file) {
    Integer number = numbers.get(name);
    if (number != null) {
      return number;
    }
    String subject = "%s names the host %s".formatted(file, BadInputException.quote(name));
    if (!table.inventory().isEmpty()) {
      throw new BadInputException(
          "%s, which %s lacks; add a row for it.".formatted(subject, table.file()));
    }
    int type = typeOf(name, subject);
    if (counts[type] == table.types().get(type).count()) {
      throw new BadInputException(
          "%s, and so more of type %s than the %d that %s has; raise that count."
              .formatted(
                  subject,
                  BadInputException.quote(typeNames.get(type)),
                  counts[type],
                  table.file()));
    }
    return add(new Estate.Host(name, type));
  }

  private int typeOf(String name, String subject) {
    String stated = statedTypes.get(name);
    if (stated != null && !typeNames.contains(stated)) {
      throw new BadInputException(
          "%s, of type %s, and %s has no host of that type."
              .formatted(subject, BadInputException.quote(stated), table.file()));
    }
    if (stated != null) {
      return typeNames.indexOf(stated);
    }
    Matcher parts = TYPE_AND_NUMBER.matcher(name);
    if (parts.matches() && typeNames.contains(parts.group(1))) {
      return typeNames.indexOf(parts.group(1));
    }
    if (typeNames.size() > 1) {
      throw new BadInputException(
          "%s, whose type is unknown. List each host in %s, in a column host; or give the placement a column type; or use names such as %s."
              .formatted(subject, table.file(), BadInputException.quote(typeNames.get(0) + "-1")));
    }
    return 0;
  }

  List<Estate.Host> all() {
    return List.copyOf(hosts);
  }
}
