package myrmex.grid.qos;

/** A request for bandwidth between two times, which count in steps. */
record Reservation(
    double arrival, double start, double end, double bandwidth, boolean highPriority) {}
