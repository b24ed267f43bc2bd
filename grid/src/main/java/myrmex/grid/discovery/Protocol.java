package myrmex.grid.discovery;

/** A way to answer queries. Each network needs its own instance. */
interface Protocol {
  /** In place of the hops. */
  int NOT_FOUND = -1;

  /** The hops to the first node that meets the query, which its origin does not. */
  int find(Query query);

  /** The node has returned, without any state. */
  default void join(int node) {}

  /** At the start, and after each period. */
  default void maintain() {}

  default boolean isCentre(int node) {
    return false;
  }

  /** The nodes to which this one passes queries, or from which it takes them. */
  int[] linksOf(int node);
}
