package myrmex.colony.estate;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the hosts that no file names are named. */
public enum HostNames {
  /** 0, 1 and so on. */
  NUMBERS,
  /** new-1, new-2 and so on. */
  NEW,
  /** TYPE-1, TYPE-2 and so on. */
  BY_TYPE;

  /** The name of each of these hosts. Named hosts keep theirs. */
  public SortedMap<Integer, String> of(IntStream hosts, Estate estate) {
    Set<String> taken = estate.named().stream().map(Estate.Host::name).collect(Collectors.toSet());
    Map<String, Integer> given = new HashMap<>();
    SortedMap<Integer, String> names = new TreeMap<>();
    for (int host : hosts.distinct().sorted().toArray()) {
      if (host < estate.named().size()) {
        names.put(host, estate.named().get(host).name());
        continue;
      }
      String prefix =
          switch (this) {
            case NUMBERS -> "";
            case NEW -> "new-";
            case BY_TYPE -> estate.types().get(estate.typeOf(host)).name() + "-";
          };
      String name;
      do {
        name = prefix + (given.merge(prefix, 1, Integer::sum) - (this == NUMBERS ? 1 : 0));
      } while (taken.contains(name));
      names.put(host, name);
    }
    return names;
  }
}
