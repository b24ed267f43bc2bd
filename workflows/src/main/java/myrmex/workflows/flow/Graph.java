package myrmex.workflows.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import myrmex.workflows.xml.XmlElement;

/** A workflow's nodes, checked to have no cycle, and one join for every fork. */
final class Graph {
  private static final int MOST_NODES = 1000;
  private static final Set<String> NODES =
      Set.of("action", "decision", "fork", "join", "kill", "end");

  private final Map<String, XmlElement> nodes = new LinkedHashMap<>();
  private final Map<String, Set<String>> exits = new HashMap<>();
  private final XmlElement start;

  Graph(XmlElement app) {
    for (XmlElement node : app.children()) {
      if (NODES.contains(node.name()) && nodes.put(nameOf(node), node) != null) {
        throw node.fault("two nodes are named " + nameOf(node) + ".");
      }
    }
    if (nodes.size() > MOST_NODES) {
      throw app.fault("a workflow may have 1,000 nodes; move some to sub-workflows.");
    }
    this.start = target(app.child("start"));
    Set<String> visited = new HashSet<>();
    nodes.values().forEach(node -> requireAcyclic(node, new ArrayList<>(), visited));
    for (String exit : exitsOf(start)) {
      if (node(exit).name().equals("join")) {
        throw node(exit).fault("the join " + exit + " can be reached without its fork.");
      }
    }
  }

  static String nameOf(XmlElement node) {
    return node.attribute("name");
  }

  XmlElement start() {
    return start;
  }

  Optional<XmlElement> find(String name) {
    return Optional.ofNullable(nodes.get(name));
  }

  private XmlElement node(String name) {
    return find(name).orElseThrow();
  }

  /** The node that an element such as {@code ok} or {@code path} leads to. */
  XmlElement target(XmlElement transition) {
    String name = transition.attribute(transition.name().equals("path") ? "start" : "to");
    return find(name).orElseThrow(() -> transition.fault("there is no node named " + name + "."));
  }

  private List<XmlElement> next(XmlElement node, boolean afterErrors) {
    List<XmlElement> transitions =
        switch (node.name()) {
          case "action" ->
              afterErrors ? List.of(node.child("ok"), node.child("error")) : node.all("ok");
          case "decision" -> node.child("switch").children();
          case "fork" -> node.children();
          case "join" -> List.of(node);
          default -> List.of();
        };
    return transitions.stream().map(this::target).toList();
  }

  private void requireAcyclic(XmlElement node, List<String> path, Set<String> visited) {
    String name = nameOf(node);
    if (path.contains(name)) {
      throw node.fault(
          "there is a cycle: %s -> %s."
              .formatted(String.join(" -> ", path.subList(path.indexOf(name), path.size())), name));
    }
    if (visited.add(name)) {
      path.add(name);
      for (XmlElement next : next(node, true)) {
        requireAcyclic(next, path, visited);
      }
      path.remove(name);
    }
  }

  /**
   * The joins and the end node that can be reached first from this node. Nested forks are skipped.
   */
  private Set<String> exitsOf(XmlElement node) {
    Set<String> found = exits.get(nameOf(node));
    if (found == null) {
      found =
          switch (node.name()) {
            case "join", "end" -> Set.of(nameOf(node));
            case "fork" -> exitsOf(target(joinOf(node)));
            default -> exitsAfter(node);
          };
      exits.put(nameOf(node), found);
    }
    return found;
  }

  private Set<String> exitsAfter(XmlElement node) {
    Set<String> found = new TreeSet<>();
    for (XmlElement next : next(node, true)) {
      found.addAll(exitsOf(next));
    }
    return found;
  }

  XmlElement joinOf(XmlElement fork) {
    List<String> ends = List.copyOf(exitsAfter(fork));
    if (ends.size() != 1 || !node(ends.get(0)).name().equals("join")) {
      throw fork.fault(
          "the fork %s needs one join at which all its paths meet, and they lead to %s."
              .formatted(
                  nameOf(fork), ends.isEmpty() ? "kill nodes alone" : String.join(" and ", ends)));
    }
    return node(ends.get(0));
  }

  /** The names of this node and of all that can follow it when no action fails. */
  Set<String> reachable(XmlElement from) {
    Set<String> found = new HashSet<>();
    Deque<XmlElement> toVisit = new ArrayDeque<>(List.of(from));
    while (!toVisit.isEmpty()) {
      XmlElement node = toVisit.pop();
      if (found.add(nameOf(node))) {
        toVisit.addAll(next(node, false));
      }
    }
    return found;
  }

  /** Whether every path from this action's error transition leads to a kill node. */
  boolean isFatal(XmlElement action) {
    return exitsOf(target(action.child("error"))).isEmpty();
  }
}
