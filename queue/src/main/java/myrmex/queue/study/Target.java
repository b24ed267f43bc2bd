package myrmex.queue.study;

/** A wait that this share of the jobs must not exceed. */
public record Target(double waitS, double quantile) {}
