package myrmex.report.pack;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** A placement's overload, its hosts at risk and the rules that it breaks. */
public final class CheckChapter {
  private CheckChapter() {}

  public static Section of(CheckResult result, ResultFiles files) throws IOException {
    Section section =
        new Section("The placement's score")
            .say(
                "By %s, %s on %s overload %s of the host-steps.",
                result.basis(),
                Words.count(result.series(), "series", "series"),
                Words.count(result.hosts(), "host"),
                Words.percent(result.overload()));
    if (result.expectedOverload() != null) {
      section.say(
          "In the time to come, %s are expected.", Words.percent(result.expectedOverload()));
    }
    if (result.hostsAtRisk() > 0) {
      section.say(
          "%s at risk, and the worst is host %s.",
          Words.count(result.hostsAtRisk(), "host is", "hosts are"),
          Words.name(result.worstHosts().get(0).host()));
    }
    if (result.costText() != null) {
      section.say("The hosts cost %s.", result.costText());
    }
    if (result.rulesBroken() > 0) {
      section.say("It breaks %s.", Words.count(result.rulesBroken(), "rule"));
    }
    Stream.of(result.failover() == null ? null : result.failover().verdict(), result.caution())
        .filter(Objects::nonNull)
        .forEach(remark -> section.say("%s", Words.sentence(remark)));
    if (result.gapRemark() != null) {
      section.note(Words.sentence(result.gapRemark()));
    }
    if (result.estate() != null) {
      result.estate().describe(section);
    }
    new LoadCharts(files, result.metrics(), result.capacity(), result.hostsByType() != null)
        .addTo(section);
    section.list(
        "The hosts with the least room, the worst first",
        List.of("Host", "Overloaded steps", "Expected", "Highest load"),
        result.worstHosts().stream()
            .map(
                host ->
                    List.of(
                        Words.name(host.host()),
                        Words.percent(host.overload()),
                        host.expectedOverload() == null
                            ? ""
                            : Words.percent(host.expectedOverload()),
                        host.peak()))
            .toList());
    if (result.rulesBroken() > 0) {
      section.list(
          "Broken rules",
          List.of("Rule", "Hosts"),
          result.brokenRules().stream()
              .map(rule -> List.of(rule.rule(), Remarks.some(rule.hosts())))
              .toList());
    }
    if (result.rightSizing() != null) {
      result.rightSizing().describe(section, files);
    }
    return section;
  }
}
