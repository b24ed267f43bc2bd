package myrmex.workflows.xml;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** A kind of XML file, and the part of it that the embedded runner supports. */
public enum DocumentType {
  WORKFLOW("workflow.xml", "workflow-app"),
  COORDINATOR("coordinator.xml", "coordinator-app"),
  /** Properties in Hadoop's form. They have no schema. */
  CONFIGURATION("config-default.xml", "configuration");

  private static final String CLUSTER =
      "job-tracker resource-manager name-node launcher configuration";

  /** What each element may hold. */
  private static final Map<String, String> CHILDREN =
      Map.ofEntries(
          Map.entry("workflow-app", "parameters global start decision fork join kill action end"),
          Map.entry("parameters", "property"),
          Map.entry("configuration", "property"),
          Map.entry("property", "name value description"),
          Map.entry("global", CLUSTER),
          Map.entry("launcher", "memory.mb vcores java-opts queue sharelib view-acl modify-acl"),
          Map.entry("decision", "switch"),
          Map.entry("switch", "case default"),
          Map.entry("fork", "path"),
          Map.entry("kill", "message"),
          Map.entry("java", CLUSTER + " prepare main-class java-opts java-opt arg capture-output"),
          Map.entry("prepare", "delete mkdir"),
          Map.entry("fs", "name-node delete mkdir move touchz chmod"),
          Map.entry("chmod", "recursive"),
          Map.entry("sub-workflow", "app-path propagate-configuration configuration"),
          Map.entry(
              "coordinator-app", "parameters controls datasets input-events output-events action"),
          Map.entry("controls", "timeout concurrency execution throttle"),
          Map.entry("datasets", "dataset"),
          Map.entry("dataset", "uri-template done-flag"),
          Map.entry("input-events", "data-in"),
          Map.entry("data-in", "instance start-instance end-instance"),
          Map.entry("output-events", "data-out"),
          Map.entry("data-out", "instance"),
          Map.entry("workflow", "app-path configuration"));

  private final String fileName;
  private final String root;

  DocumentType(String fileName, String root) {
    this.fileName = fileName;
    this.root = root;
  }

  /** Its usual file in an application's folder. */
  public Path fileIn(Path folder) {
    return new Path(folder, fileName);
  }

  String root() {
    return root;
  }

  List<String> childrenOf(String parent) {
    String names =
        parent.equals("action")
            ? (this == WORKFLOW ? "java fs sub-workflow ok error" : "workflow")
            : CHILDREN.get(parent);
    return names == null ? List.of() : List.of(names.split(" "));
  }
}
