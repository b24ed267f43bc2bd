package myrmex.queue.study;

import java.io.Serializable;

/** A 95% confidence interval over the log's weeks. */
public record Interval(double low, double high) implements Serializable {}
