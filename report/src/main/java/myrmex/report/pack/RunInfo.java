package myrmex.report.pack;

import java.util.List;

/** What both results say of how they came about. */
public record RunInfo(List<String> inputs, boolean synthetic, long seed, SettingsUsed settings) {}
