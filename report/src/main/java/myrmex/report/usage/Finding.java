package myrmex.report.usage;

/**
 * A problem in words.
 *
 * @param coreHours what it cost; NaN if it costs waiting instead
 * @param waitHours how long the runs concerned waited, for those others
 * @param headline what it is, with its figure
 * @param chapter the title of the one with the evidence
 */
public record Finding(
    String kind,
    double coreHours,
    double waitHours,
    String headline,
    String detail,
    String action,
    String chapter) {}
