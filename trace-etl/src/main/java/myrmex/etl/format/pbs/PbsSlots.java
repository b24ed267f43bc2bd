package myrmex.etl.format.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A range of a host's slots, as in {@code n1/0-3}. Torque numbers a host's cores and PBS its jobs,
 * so in either no two running jobs have the same slot.
 */
record PbsSlots(String host, long first, long last) {
  private static final Pattern RANGE =
      Pattern.compile("([0-9]{1,15})(?:-([0-9]{1,15}))?(?:\\*[0-9]+)?");

  /** Those that an {@code exec_host} names. */
  static List<PbsSlots> in(String execHost) {
    List<PbsSlots> slots = new ArrayList<>();
    for (String chunk : execHost.split("\\+", -1)) {
      int slash = chunk.indexOf('/');
      for (String range : slash < 0 ? new String[0] : chunk.substring(slash + 1).split(",", -1)) {
        Matcher ends = RANGE.matcher(range);
        if (ends.matches()) {
          long first = Long.parseLong(ends.group(1));
          long last = ends.group(2) == null ? first : Long.parseLong(ends.group(2));
          slots.add(new PbsSlots(chunk.substring(0, slash), first, last));
        }
      }
    }
    return slots;
  }

  boolean overlaps(PbsSlots other) {
    return first <= other.last && other.first <= last && host.equals(other.host);
  }
}
