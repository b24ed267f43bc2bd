package myrmex.learning.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's short form for many hosts, such as {@code r[1-2]n[01-03,07],login}. */
final class HostList {
  static final int MOST_HOSTS = 100_000;

  private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile(",(?![^\\[]*\\])");
  private static final Pattern FIRST_BRACKETS =
      Pattern.compile("([^\\[\\]]*)\\[([^\\[\\]]*)\\](.*)");
  private static final Pattern RANGE = Pattern.compile("([0-9]{1,9})(?:-([0-9]{1,9}))?");
  private static final int LONGEST_PATTERN = 2000;

  private HostList() {}

  /** Its hosts in order; empty if it is malformed, or has over {@link #MOST_HOSTS}. */
  static Optional<List<String>> expand(String list) {
    List<String> hosts = new ArrayList<>();
    for (String pattern : COMMA_OUTSIDE_BRACKETS.split(list, -1)) {
      if (pattern.isEmpty() || pattern.length() > LONGEST_PATTERN || !add("", pattern, hosts)) {
        return Optional.empty();
      }
    }
    return Optional.of(hosts);
  }

  private static boolean add(String start, String rest, List<String> hosts) {
    Matcher brackets = FIRST_BRACKETS.matcher(rest);
    if (!brackets.matches()) {
      hosts.add(start + rest);
      return !rest.contains("[") && !rest.contains("]") && hosts.size() <= MOST_HOSTS;
    }
    for (String part : brackets.group(2).split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (!range.matches()) {
        return false;
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (last < first) {
        return false;
      }
      for (int number = first; number <= last; number++) {
        String digits = Integer.toString(number);
        String zeros = "0".repeat(Math.max(0, range.group(1).length() - digits.length()));
        if (!add(start + brackets.group(1) + zeros + digits, brackets.group(3), hosts)) {
          return false;
        }
      }
    }
    return true;
  }
}
