package myrmex.etl.format.slurm.sacct;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.etl.text.BadLineException;
import org.apache.commons.lang3.StringUtils;

/**
 * Slurm's short form of a list of nodes, such as {@code a-[01-02,07],b3} or {@code r[1-2]n[1-4]}.
 */
public final class NodeList {
  private static final int MOST_NODES = 100_000;
  private static final int LONGEST_NAME = 255;
  private static final Pattern RANGE = Pattern.compile("([0-9]{1,9})(?:-([0-9]{1,9}))?");

  private NodeList() {}

  /** The names, in order. */
  public static List<String> expand(String list) throws BadLineException {
    List<String> nodes = new ArrayList<>();
    List<String> stems = List.of("");
    int from = 0;
    for (int at = 0; at <= list.length(); at++) {
      char c = at < list.length() ? list.charAt(at) : ',';
      if (c == ']' || c == '+' || c <= ' ') {
        throw malformed(list);
      }
      if (c != ',' && c != '[') {
        continue;
      }
      String text = list.substring(from, at);
      List<String> numbers = List.of("");
      if (c == '[') {
        int open = at;
        at = list.indexOf(']', open);
        if (at < 0) {
          throw malformed(list);
        }
        numbers = numbers(list.substring(open + 1, at), list);
      }
      int length = stems.get(0).length() + text.length() + numbers.get(0).length();
      if (length == 0
          || length > LONGEST_NAME
          || nodes.size() + (long) stems.size() * numbers.size() > MOST_NODES) {
        throw malformed(list);
      }
      List<String> longer = c == ',' ? nodes : new ArrayList<>();
      for (String stem : stems) {
        numbers.forEach(number -> longer.add(stem + text + number));
      }
      stems = c == ',' ? List.of("") : longer;
      from = at + 1;
    }
    return nodes;
  }

  private static List<String> numbers(String ranges, String list) throws BadLineException {
    List<String> numbers = new ArrayList<>();
    for (String part : ranges.split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (!range.matches()) {
        throw malformed(list);
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (last < first || numbers.size() + last - first >= MOST_NODES) {
        throw malformed(list);
      }
      for (int number = first; number <= last; number++) {
        numbers.add(StringUtils.leftPad(Integer.toString(number), range.group(1).length(), '0'));
      }
    }
    return numbers;
  }

  private static BadLineException malformed(String list) {
    return BadLineException.of(
        "NodeList", list, "at most 100,000 nodes, written as in n[01-02,07],b3");
  }
}
