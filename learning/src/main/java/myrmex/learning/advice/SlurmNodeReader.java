package myrmex.learning.advice;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import myrmex.core.UserText;

/**
 * Reads the {@code NodeName} lines of a Slurm configuration, and gives each node all its fields.
 * Slurm refuses a node that is defined twice, so a weight can only be added to that definition.
 */
public final class SlurmNodeReader {
  private static final Pattern NODE_LINE = Pattern.compile("(?i)NodeName\\s*=");
  private static final Pattern COMMENT = Pattern.compile("(?<!\\\\)#");
  private static final Pattern FIELD =
      Pattern.compile("\\G\\s*([A-Za-z0-9]+)\\s*=\\s*(\"[^\"]*\"|[^\\s\"]+)(?=\\s|$)");
  private static final String NAME = "nodename";
  private static final String WEIGHT = "weight";
  private static final String PORT = "port";

  /** Their values are host lists, with an entry for each node of the line. */
  private static final Set<String> PER_NODE = Set.of("nodehostname", "nodeaddr", "bcastaddr", PORT);

  private record Field(String key, String value) {
    String unquoted() {
      return value.replace("\"", "");
    }
  }

  private final String file;
  private final Map<String, Field> defaults = new LinkedHashMap<>();
  private final Map<String, SiteNode> nodes = new LinkedHashMap<>();
  private int lineNumber;

  private SlurmNodeReader(String file) {
    this.file = file;
  }

  /**
   * The nodes, in the file's order. Other lines are skipped, and no {@code Include} is followed.
   */
  public static List<SiteNode> read(InputStream in, String file) throws IOException {
    SlurmNodeReader reader = new SlurmNodeReader(file);
    reader.readLines(new BufferedReader(UserText.reader(in)));
    if (reader.nodes.isEmpty()) {
      throw new BadInputException(
          file
              + " has no NodeName line that defines a node. If it includes the file that has them, give that one.");
    }
    return List.copyOf(reader.nodes.values());
  }

  private void readLines(BufferedReader lines) throws IOException {
    StringBuilder joined = new StringBuilder();
    for (String line; (line = lines.readLine()) != null; ) {
      lineNumber++;
      if (line.startsWith(NodeFiles.FIRST_LINE)) {
        throw fault(
            "thermal advise wrote this, and its weights would pass for the site's own. Give the site's original NodeName lines.");
      }
      if (line.indexOf('\0') >= 0) {
        throw fault("this " + UserText.NOT_UTF_8);
      }
      String text = COMMENT.split(line, 2)[0].stripTrailing();
      if (text.endsWith("\\")) {
        joined.append(text, 0, text.length() - 1);
      } else {
        add(joined.append(text).toString().strip());
        joined.setLength(0);
      }
    }
    add(joined.toString().strip());
  }

  private void add(String line) {
    if (!NODE_LINE.matcher(line).lookingAt()) {
      return;
    }
    if (UserText.isGarbled(line)) {
      throw fault("this " + UserText.NOT_UTF_8);
    }
    Map<String, Field> own = fieldsOf(line);
    Field names = Optional.ofNullable(own.remove(NAME)).orElseThrow();
    if (names.unquoted().equalsIgnoreCase("DEFAULT")) {
      defaults.putAll(own);
    } else {
      Map<String, Field> fields = new LinkedHashMap<>(defaults);
      fields.putAll(own);
      define(hostsOf(names), fields);
    }
  }

  /** By key in lower case. */
  private Map<String, Field> fieldsOf(String line) {
    Map<String, Field> fields = new LinkedHashMap<>();
    Matcher field = FIELD.matcher(line);
    int end = 0;
    while (field.find()) {
      String key = field.group(1);
      if (fields.put(key.toLowerCase(Locale.ROOT), new Field(key, field.group(2))) != null) {
        throw fault(key + " is given twice; keep one.");
      }
      end = field.end();
    }
    if (end < line.length()) {
      throw fault(
          BadInputException.quote(line.substring(end).strip()) + " is not of the form Key=value.");
    }
    return fields;
  }

  private void define(List<String> names, Map<String, Field> fields) {
    long weight = weightOf(Optional.ofNullable(fields.remove(WEIGHT)));
    Map<String, List<String>> perNode = new LinkedHashMap<>();
    fields.forEach(
        (key, field) -> {
          if (PER_NODE.contains(key)) {
            perNode.put(key, valuesOf(key, field, names.size()));
          }
        });
    for (int node = 0; node < names.size(); node++) {
      String name = names.get(node);
      Optional<String> misread = NodeNames.fault(name, Scheduler.SLURM);
      if (misread.isPresent()) {
        throw fault(
            "%s cannot be a node: %s.".formatted(BadInputException.quote(name), misread.get()));
      }
      List<String> written = new ArrayList<>();
      for (Map.Entry<String, Field> field : fields.entrySet()) {
        List<String> values = perNode.get(field.getKey());
        written.add(
            field.getValue().key
                + "="
                + (values == null ? field.getValue().value : values.get(node % values.size())));
      }
      if (nodes.put(name, new SiteNode(name, written, weight)) != null) {
        throw fault(BadInputException.quote(name) + " is defined twice; keep one definition.");
      }
    }
  }

  private long weightOf(Optional<Field> field) {
    String text = field.map(Field::unquoted).orElse(Long.toString(SiteNode.DEFAULT_WEIGHT));
    if (text.matches("(?i)INFINITE|UNLIMITED")) {
      return Long.MAX_VALUE;
    }
    if (!text.matches("[0-9]{1,10}")) {
      throw fault("the weight " + BadInputException.quote(text) + " is not a whole number.");
    }
    return Long.parseLong(text);
  }

  /** One for each node, or one for all. */
  private List<String> valuesOf(String key, Field field, int nodeCount) {
    // Slurm takes a range of ports without its brackets too.
    boolean bare = key.equals(PORT) && !field.value.contains("[");
    List<String> values =
        hostsOf(bare ? new Field(field.key, "[" + field.unquoted() + "]") : field);
    if (values.size() != 1 && values.size() < nodeCount) {
      throw fault("%s has %d entries for %d nodes.".formatted(field.key, values.size(), nodeCount));
    }
    return values;
  }

  private List<String> hostsOf(Field field) {
    return HostList.expand(field.unquoted())
        .orElseThrow(
            () ->
                fault(
                    "%s is %s, which is not a list such as n[01-16],login with up to %,d entries."
                        .formatted(
                            field.key, BadInputException.quote(field.value), HostList.MOST_HOSTS)));
  }

  private BadInputException fault(String problem) {
    return BadInputException.at(file, lineNumber, problem);
  }
}
