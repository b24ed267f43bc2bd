package myrmex.jobs.stage;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;
import myrmex.report.Page;
import myrmex.report.Result;
import myrmex.report.Section;
import myrmex.report.SummaryFile;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Makes the report of a folder of results, with these chapters in this order. */
public record Reports(List<Chapter> chapters) {
  /** Adds the report to a command's output, once its stages have run. */
  public void addTo(Workspace workspace) throws IOException {
    write(
        pageOf(workspace.folder(), workspace.nameOf(workspace.folder()), workspace.conf()),
        workspace);
  }

  /** The same for a single stage, which has written all its other files. */
  public <R extends Result> R addOwnTo(R result, Workspace workspace) throws IOException {
    StoredResult own =
        new StoredResult("", workspace.folder(), workspace.summaryOf(result), workspace.conf());
    write(pageOf(List.of(own), List.of(), workspace.nameOf(workspace.folder())), workspace);
    return result;
  }

  private static void write(byte[] page, Workspace workspace) throws IOException {
    try (OutputStream out =
        workspace.fileSystem().create(new Path(workspace.folder(), Page.FILE))) {
      out.write(page);
    }
  }

  /** The page on every result in the folder and below it. */
  public byte[] pageOf(Path folder, String name, Configuration conf) throws IOException {
    ResultSearch found = new ResultSearch(folder, chapters, conf);
    if (found.finished().isEmpty() && found.unfinished().isEmpty()) {
      throw new BadInputException(
          name
              + " holds no finished result of Myrmex; give the folder that was a command's --out.");
    }
    return pageOf(
        found.finished().stream().sorted(Comparator.comparing(StoredResult::name)).toList(),
        found.unfinished().stream().sorted().toList(),
        name);
  }

  private byte[] pageOf(List<StoredResult> all, List<String> unfinished, String name)
      throws IOException {
    // Other results name hosts and files, and a folder's path often has its owner's name in it.
    boolean anonymous = isAnonymous(all);
    List<StoredResult> results =
        all.stream().filter(result -> !anonymous || result.summary().anonymised()).toList();
    Page page = new Page(anonymous ? "Anonymised results alone" : name);
    for (Chapter chapter : chapters) {
      for (StoredResult result : results) {
        if (result.command().equals(chapter.command())) {
          SummaryFile summary = result.summary();
          Section section = sectionOf(result, chapter);
          summary
              .timeRange()
              .ifPresent(range -> section.say("It is limited to the time %s.", range));
          page.add(
              section,
              anonymous && results.size() == 1 ? "" : result.name(),
              summary.synthetic(),
              summary.simulated());
        }
      }
    }
    for (String folder : anonymous ? List.<String>of() : unfinished) {
      Section section =
          new Section(new Path(name, "./" + folder).getName() + "/")
              .say("It has not finished. Run it again with --resume.");
      page.add(section, folder, false, false);
    }
    return page.html();
  }

  /** Whether the results of some command are all anonymised. */
  private static boolean isAnonymous(List<StoredResult> results) {
    return results.stream().collect(Collectors.groupingBy(StoredResult::command)).values().stream()
        .anyMatch(same -> same.stream().allMatch(result -> result.summary().anonymised()));
  }

  private static Section sectionOf(StoredResult result, Chapter chapter) throws IOException {
    Optional<String> skipped = result.summary().reasonSkipped();
    return skipped.isEmpty()
        ? chapter.writer().write(result)
        : new Section(StringUtils.capitalize(result.command()))
            .say("It was skipped: %s.", skipped.get());
  }
}
