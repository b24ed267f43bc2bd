package myrmex.report.replay;

/**
 * What a replay tells a site, in words.
 *
 * @param headline what it is, with its figure
 */
public record Finding(String kind, String headline, String detail, String action) {}
