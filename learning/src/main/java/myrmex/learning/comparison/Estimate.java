package myrmex.learning.comparison;

import org.jspecify.annotations.Nullable;

/** A figure with its 95% interval, which is absent if there are too few days for one. */
public record Estimate(double value, @Nullable Double low, @Nullable Double high) {}
