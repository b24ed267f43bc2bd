package myrmex.workflows.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import myrmex.workflows.xml.Tag;

/** A workflow's nodes, known to have no cycle and a join for every fork. */
final class Graph {
  private static final int MOST_NODES = 1000;
  private static final Set<String> NODES =
      Set.of("action", "decision", "fork", "join", "kill", "end");

  private final Map<String, Tag> nodes = new LinkedHashMap<>();
  private final Map<String, Set<String>> exits = new HashMap<>();
  private final Tag start;

  Graph(Tag app) {
    for (Tag node : app.children()) {
      if (NODES.contains(node.name()) && nodes.put(nameOf(node), node) != null) {
        throw node.fault("two nodes are named " + nameOf(node) + ".");
      }
    }
    if (nodes.size() > MOST_NODES) {
      throw app.fault("a workflow may have 1,000 nodes; move some to sub-workflows.");
    }
    this.start = target(app.child("start"));
    Set<String> cleared = new HashSet<>();
    nodes.values().forEach(node -> refuseCycles(node, new ArrayList<>(), cleared));
    for (String exit : exitsOf(start)) {
      if (node(exit).name().equals("join")) {
        throw node(exit).fault("the join " + exit + " can be reached without its fork.");
      }
    }
  }

  static String nameOf(Tag node) {
    return node.attribute("name");
  }

  Tag start() {
    return start;
  }

  Collection<Tag> nodes() {
    return nodes.values();
  }

  Optional<Tag> find(String name) {
    return Optional.ofNullable(nodes.get(name));
  }

  private Tag node(String name) {
    return find(name).orElseThrow();
  }

  /** The node that an element such as {@code ok} or {@code path} leads to. */
  Tag target(Tag transition) {
    String name = transition.attribute(transition.name().equals("path") ? "start" : "to");
    return find(name).orElseThrow(() -> transition.fault("there is no node named " + name + "."));
  }

  private List<Tag> next(Tag node, boolean afterErrors) {
    List<Tag> transitions =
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

  private void refuseCycles(Tag node, List<String> trail, Set<String> cleared) {
    String name = nameOf(node);
    if (trail.contains(name)) {
      throw node.fault(
          "there is a cycle: %s -> %s."
              .formatted(
                  String.join(" -> ", trail.subList(trail.indexOf(name), trail.size())), name));
    }
    if (cleared.add(name)) {
      trail.add(name);
      for (Tag next : next(node, true)) {
        refuseCycles(next, trail, cleared);
      }
      trail.remove(name);
    }
  }

  /** The joins and the end at which a walk from here may stop. It passes over whole forks. */
  private Set<String> exitsOf(Tag node) {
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

  private Set<String> exitsAfter(Tag node) {
    Set<String> found = new TreeSet<>();
    for (Tag next : next(node, true)) {
      found.addAll(exitsOf(next));
    }
    return found;
  }

  Tag joinOf(Tag fork) {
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
  Set<String> reachable(Tag from) {
    Set<String> found = new HashSet<>();
    Deque<Tag> toVisit = new ArrayDeque<>(List.of(from));
    while (!toVisit.isEmpty()) {
      Tag node = toVisit.pop();
      if (found.add(nameOf(node))) {
        toVisit.addAll(next(node, false));
      }
    }
    return found;
  }

  /** Whether the workflow can only be killed once this action has failed. */
  boolean isFatal(Tag action) {
    return exitsOf(target(action.child("error"))).isEmpty();
  }
}
