package myrmex.grid.demand;

import java.io.Serializable;

/** When a job was submitted, for how long it ran, and on how many cores. */
public record Job(double submit, double duration, long cores) implements Serializable {}
