package myrmex.etl.format.slurm.sacct;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.etl.text.BadLineException;
import org.apache.commons.lang3.StringUtils;

/**
 * A job's id: {@code 12}, an array's job {@code 12_3}, those of an array that have not started
 * {@code 12_[1-3,7]}, or a part of a heterogeneous job {@code 12+0}.
 */
public final class JobId {
  /** Slurm's own limit on MaxArraySize. */
  private static final int MOST_TASKS = 4_000_001;

  private static final Pattern ID =
      Pattern.compile(
          "([0-9]{1,10}(?:_[0-9]{1,7}|\\+[0-9]{1,9}|_\\[[-0-9,:%.]+\\]?)?)(?:\\.([\\w+]{1,64}))?");
  private static final Pattern RANGE =
      Pattern.compile("([0-9]{1,7})(?:-([0-9]{1,7})(?::([1-9][0-9]{0,6}))?)?");

  private JobId() {}

  /** The job's id as group 1, and as group 2 the step's name or null. */
  static Matcher parse(String text) throws BadLineException {
    Matcher id = ID.matcher(text);
    if (!id.matches()) {
      throw BadLineException.of("JobID", text, "an id such as 12, 12_3, 12+0 or 12.batch");
    }
    if (isGroup(text) && tasksOf(id.group(1)).isEmpty()) {
      throw BadLineException.of("JobID", text, "a list of array indices up to 4,000,000");
    }
    return id;
  }

  public static boolean isGroup(String id) {
    return id.indexOf('[') >= 0;
  }

  /** The id of the array to which a job or a group belongs; empty if there is none. */
  public static String arrayOf(String id) {
    return id.substring(0, Math.max(0, id.indexOf('_')));
  }

  public static int taskOf(String id) {
    return Integer.parseInt(id.substring(id.indexOf('_') + 1));
  }

  /** The indices of a group, as far as {@code sacct} has not cut them off; none if malformed. */
  public static BitSet tasksOf(String group) {
    String list = group.substring(group.indexOf('[') + 1);
    boolean cut = !list.contains("%") && (list.contains("...") || !list.endsWith("]"));
    list = cut ? StringUtils.substringBeforeLast(list, ",") : list.split("[%\\]]", 2)[0];
    BitSet tasks = new BitSet();
    int previous = -1;
    for (String part : list.split(",", -1)) {
      if (part.contains("...")) {
        break;
      }
      Matcher range = RANGE.matcher(part);
      if (!range.matches()) {
        return new BitSet();
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
      if (first <= previous || last < first || last >= MOST_TASKS) {
        return new BitSet();
      }
      for (int task = first; task <= last; task += step) {
        tasks.set(task);
      }
      previous = last;
    }
    return tasks;
  }
}
