package myrmex.report;

import myrmex.core.TimeRange;

/** The job log that a stage read. */
public record LogSource(String input, String format, boolean synthetic, TimeRange range) {}
