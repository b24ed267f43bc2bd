package myrmex.grid.dag;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.StreamSupport;
import myrmex.core.dag.DagBuilder;

/** Reads WfFormat 1.4 and 1.5. */
record WfFormatReader(DagBuilder dag, QuantityParser quantities, FileDependencies files) {

  void read(JsonNode root) {
    String version = root.path("schemaVersion").asText();
    switch (version) {
      case "1.4" -> readFlat(root.at("/workflow/tasks"));
      case "1.5" -> readSplit(root.at("/workflow/specification"), root.at("/workflow/execution"));
      default ->
          throw dag.fault("its schemaVersion is %s; WfFormat 1.4 and 1.5 are known.", version);
    }
    files.addTo(dag);
  }

  private void readFlat(JsonNode tasks) {
    for (JsonNode task : tasks) {
      String id = idOf(task);
      dag.task(id, quantities.of(task.path("runtimeInSeconds"), "the run time of task", id));
      for (JsonNode file : task.path("files")) {
        String name = file.path("name").asText("");
        if (name.isEmpty()) {
          throw dag.fault("a file of task %s has no name.", id);
        }
        double bytes = quantities.of(file.path("sizeInBytes"), "the size of file", name);
        if (file.path("link").asText().equals("output")) {
          files.writes(id, name, bytes);
        } else {
          files.reads(id, name);
        }
      }
    }
    link(tasks);
  }

  private void readSplit(JsonNode specification, JsonNode execution) {
    Map<String, Double> sizes = new HashMap<>();
    for (JsonNode file : specification.path("files")) {
      sizes.put(
          idOf(file), quantities.of(file.path("sizeInBytes"), "the size of file", idOf(file)));
    }
    Map<String, JsonNode> runTimes = new HashMap<>();
    execution
        .path("tasks")
        .forEach(task -> runTimes.put(idOf(task), task.path("runtimeInSeconds")));
    for (JsonNode task : specification.path("tasks")) {
      String id = idOf(task);
      dag.task(
          id,
          quantities.of(
              runTimes.getOrDefault(id, MissingNode.getInstance()), "the run time of task", id));
      list(task, "inputFiles").forEach(file -> files.reads(id, file));
      for (String file : list(task, "outputFiles")) {
        Double bytes = sizes.get(file);
        if (bytes == null) {
          throw dag.fault("task %s writes %s, which is not among its files.", id, file);
        }
        files.writes(id, file, bytes);
      }
    }
    link(specification.path("tasks"));
  }

  /** A parent or a child is given by its id, or by its name if only one task has that. */
  private void link(JsonNode tasks) {
    Map<String, List<String>> meanings = new HashMap<>();
    tasks.forEach(
        task ->
            meanings
                .computeIfAbsent(task.path("name").asText(), name -> new ArrayList<>())
                .add(idOf(task)));
    tasks.forEach(task -> meanings.put(idOf(task), List.of(idOf(task))));
    UnaryOperator<String> idFor =
        word -> {
          List<String> ids = meanings.getOrDefault(word, List.of(word));
          if (ids.size() > 1) {
            throw dag.fault(
                "a dependency names %s, as several tasks are called; give the id.", word);
          }
          return ids.get(0);
        };
    for (JsonNode task : tasks) {
      list(task, "parents").forEach(parent -> files.dependency(idFor.apply(parent), idOf(task)));
      list(task, "children").forEach(child -> files.dependency(idOf(task), idFor.apply(child)));
    }
  }

  private List<String> list(JsonNode task, String key) {
    if (task.hasNonNull(key) && !task.get(key).isArray()) {
      throw dag.fault("%s of task %s must be a list.", key, idOf(task));
    }
    return StreamSupport.stream(task.path(key).spliterator(), false).map(JsonNode::asText).toList();
  }

  private String idOf(JsonNode entry) {
    String id = entry.path(entry.hasNonNull("id") ? "id" : "name").asText("");
    if (id.isEmpty()) {
      throw dag.fault("the entry %s has no id.", entry.toString());
    }
    return id;
  }
}
