package myrmex.colony.batch;

import static myrmex.core.BadInputException.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import myrmex.colony.Task;
import myrmex.core.BadInputException;
import myrmex.core.dag.Dag;
import myrmex.core.dag.DagBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The dependencies of a task list. An id may hold any separator, so the cells are split only once
 * all ids are known: at the strongest separator that leaves nothing but ids.
 */
final class AfterColumn {
  private static final Set<String> NO_PARENT = Set.of("-", "none");

  /** From the strongest. Each matches one item, without the spaces around it. */
  private static final List<Pattern> ITEMS =
      Stream.of(";|", ";|,", ";|,\\s")
          .map(marks -> Pattern.compile("[^%1$s\\s]([^%1$s]*[^%1$s\\s])?".formatted(marks)))
          .toList();

  private record Cell(String child, String text, long line) {}

  private final String file;
  private final Set<String> ids;
  private final List<Cell> cells = new ArrayList<>();
  private boolean used;

  /** The length of the longest id that holds a separator. */
  private int longestCompound;

  /** {@code ids} fills up as the list is read. */
  AfterColumn(String file, Set<String> ids) {
    this.file = file;
    this.ids = ids;
  }

  void add(String child, String text, long line) {
    cells.add(new Cell(child, text, line));
    used |= namesParents(text);
  }

  /** Refuses to read on if a list with dependencies would have too many tasks. */
  void requireRoom() {
    if (used && ids.size() > Dag.MOST_TASKS) {
      throw new BadInputException(
          file + " holds more than 100,000 tasks, the limit for a list that uses after.");
    }
  }

  private static boolean namesParents(String text) {
    return !text.equals("[]") && !NO_PARENT.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Null if no task has a parent. */
  @Nullable Dag build(List<? extends Task> tasks, ToDoubleFunction<String> outputOf) {
    cells.removeIf(cell -> !ids.contains(cell.text()) && !namesParents(cell.text()));
    if (cells.isEmpty()) {
      return null;
    }
    Pattern word = ITEMS.get(ITEMS.size() - 1);
    longestCompound =
        ids.stream()
            .filter(id -> !word.matcher(id).matches())
            .mapToInt(String::length)
            .max()
            .orElse(0);
    DagBuilder dag = new DagBuilder(file);
    tasks.forEach(task -> dag.task(task.id(), 0));
    for (Cell cell : cells) {
      for (String parent : parentsIn(cell)) {
        dag.dependency(parent, cell.child(), outputOf.applyAsDouble(parent));
      }
    }
    return dag.build();
  }

  private List<String> parentsIn(Cell cell) {
    String text = withoutBrackets(cell.text());
    String whole = idFor(text);
    String unknown = whole;
    int mostKnown = -1;
    for (Pattern item : ITEMS) {
      List<MatchResult> items = item.matcher(text).results().toList();
      if (items.size() == 1 && items.get(0).group().equals(text)) {
        continue;
      }
      List<String> parents = items.stream().map(each -> idFor(each.group())).toList();
      int known = (int) parents.stream().filter(ids::contains).count();
      if (known == parents.size()) {
        requireOneReading(cell, text, items);
        return parents;
      }
      if (known > mostKnown && (known > 0 || longestCompound == 0)) {
        mostKnown = known;
        unknown = parents.stream().filter(id -> !ids.contains(id)).findFirst().orElseThrow();
      }
    }
    if (ids.contains(whole)) {
      return List.of(whole);
    }
    throw fault(
        cell,
        "task %s has the parent %s, and there is no such task.%s"
            .formatted(
                quote(cell.child()),
                quote(unknown),
                longestCompound > 0 ? " If ids hold spaces or commas, put ; between them." : ""));
  }

  /** Refuses items that are ids one by one, and an id together too. */
  private void requireOneReading(Cell cell, String text, List<MatchResult> items) {
    for (int first = 0; first < items.size(); first++) {
      int from = items.get(first).start();
      for (int last = first + 1;
          last < items.size() && items.get(last).end() - from <= longestCompound;
          last++) {
        String joined = text.substring(from, items.get(last).end());
        if (ids.contains(joined)) {
          throw fault(
              cell,
              "after holds %s, which is the id of one task and also a list of others. %s"
                  .formatted(
                      quote(joined),
                      joined.matches(".*[;|].*")
                          ? "Rename that task."
                          : "Put ; after each parent."));
        }
      }
    }
  }

  /** Python writes a list as {@code ['a', 'b']}. */
  private String withoutBrackets(String text) {
    if (!text.startsWith("[") || !text.endsWith("]") || ids.contains(text)) {
      return text;
    }
    String inner = text.substring(1, text.length() - 1).strip();
    return inner.indexOf(']') < inner.indexOf('[') ? text : inner;
  }

  /** Without quotes, and without the {@code .0} that pandas gives numbers in a column with gaps. */
  private String idFor(String item) {
    if (ids.contains(item)) {
      return item;
    }
    String bare = item.replaceFirst("^(['\"])(.*)\\1$", "$2");
    String whole = bare.replaceFirst("^(\\d+)\\.0$", "$1");
    return ids.contains(bare) || !ids.contains(whole) ? bare : whole;
  }

  private BadInputException fault(Cell cell, String problem) {
    return BadInputException.at(file, cell.line(), problem);
  }
}
