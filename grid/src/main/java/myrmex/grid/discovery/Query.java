package myrmex.grid.discovery;

/** A node's search for any node that has this kind of resource in at least this quality. */
record Query(int origin, int kind, double quality) {}
