package myrmex.grid.study;

/**
 * The best proposed policy against the best of the others, under one set of conditions.
 *
 * @param lead by how much the proposed one is better, seed by seed
 */
public record Verdict(Finding proposed, Finding rival, Estimate lead) {
  /** "wins" or "loses" if the lead's interval leaves out 0, and otherwise "level". */
  public String outcome() {
    return lead.mean() > lead.margin() ? "wins" : lead.mean() < -lead.margin() ? "loses" : "level";
  }
}
