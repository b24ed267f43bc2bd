package myrmex.report.replay;

import java.io.IOException;
import java.util.List;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** The findings of a replay, and after them its chapters. */
public final class ReplayChapter {
  private ReplayChapter() {}

  public static Section of(ReplayResult result, ResultFiles files) throws IOException {
    ReplayResult.Settings settings = result.settings();
    Section section =
        new Section("Replay")
            .adviseUnder("What if? Simulated findings")
            .say(
                "The log's %s replayed on %s under %s%s.",
                Words.count(result.jobs(), "job was", "jobs were"),
                Words.count(settings.cores().size(), "size"),
                Words.list(settings.policies()),
                settings.load() == 1
                    ? ""
                    : ", arriving %s times as fast".formatted(Words.precise(settings.load())));
    List<String> leftOut = settings.policiesLeftOut();
    if (!leftOut.isEmpty()) {
      section.say("To save time, it left out %s.", Words.list(leftOut));
    }
    for (Finding finding : result.findings()) {
      section.advise(
          new Section.Advice(
              finding.headline(),
              finding.detail(),
              finding.action(),
              List.of(FindingWriter.TRUST, RulesFinding.KIND).contains(finding.kind())
                  ? TrustChapter.TITLE
                  : SizesChapter.TITLE));
    }
    return section
        .then(new SizesChapter(result).section())
        .then(GroupsChapter.of(result, files))
        .then(TrustChapter.of(result));
  }
}
