package myrmex.report.usage;

import static myrmex.report.CsvFolder.known;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.core.Curve;
import myrmex.queue.load.Load;
import myrmex.queue.load.Utilisation;
import myrmex.queue.usage.Consumption;
import myrmex.queue.usage.NodeRecord;
import myrmex.queue.usage.Share;
import myrmex.queue.usage.Usage;
import myrmex.queue.usage.Waits;
import myrmex.queue.usage.Waste;
import myrmex.queue.usage.WasteSum;
import myrmex.report.CsvFolder;
import myrmex.report.ResultFiles;

/** The CSV files of {@code usage}, from which its chapters draw. An unknown figure is empty. */
public final class UsageTables {
  static final String LOAD = "load.csv";
  static final String UTILISATION = "utilisation.csv";
  static final String USERS = "users.csv";
  static final String ACCOUNTS = "accounts.csv";
  static final String QUEUES = "queues.csv";
  static final String WAITS = "waits.csv";
  static final String WASTE = "waste.csv";
  static final String NODES = "nodes.csv";

  private final CsvFolder folder;

  private UsageTables(CsvFolder folder) {
    this.folder = folder;
  }

  public static void write(Usage usage, List<Finding> findings, CsvFolder folder)
      throws IOException {
    UsageTables tables = new UsageTables(folder);
    tables.writeFindings(findings);
    tables.writeLoad(usage);
    tables.writeShares(USERS, "user", usage.users(), usage.total());
    tables.writeShares(ACCOUNTS, "account", usage.accounts(), usage.total());
    tables.writeShares(QUEUES, "queue", usage.queues(), usage.total());
    tables.writeWaits(usage.waits());
    tables.writeWaste(usage.total());
    tables.writeNodes(usage.nodes());
  }

  /** The rows of one that is not long. */
  static List<ResultFiles.Row> read(ResultFiles files, String name) throws IOException {
    List<ResultFiles.Row> rows = new ArrayList<>();
    files.read(name, rows::add);
    return rows;
  }

  static String keyOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Where the tables of users, accounts and queues have it. */
  static String columnOf(Waste kind) {
    return switch (kind) {
      case TIMEOUTS -> "timeout_core_hours";
      case FAILURES -> "failed_core_hours";
      case INTERRUPTIONS -> "interrupted_core_hours";
      case CANCELLATIONS -> "cancelled_core_hours";
      case IDLE_CORES -> "idle_core_hours";
      case UNUSED_MEMORY -> "unused_memory_gib_hours";
      case UNUSED_WALL_TIME -> "unused_wall_time_core_hours";
    };
  }

  private void writeFindings(List<Finding> findings) throws IOException {
    try (CsvOutput csv =
        folder.create("findings.csv", "rank,kind,core_hours,wait_hours,finding,action")) {
      int rank = 0;
      for (Finding finding : findings) {
        csv.row(
            ++rank,
            finding.kind(),
            known(finding.coreHours()),
            known(finding.waitHours()),
            (finding.headline() + " " + finding.detail()).strip(),
            finding.action());
      }
    }
  }

  private void writeLoad(Usage usage) throws IOException {
    try (CsvOutput curves =
            folder.create(LOAD, "kind,queue,time,time_s,running_cores,waiting_cores");
        CsvOutput means =
            folder.create(
                UTILISATION,
                "kind,queue,utilisation,mean_running_cores,peak_running_cores,mean_waiting_cores")) {
      if (usage.utilisation().isEmpty()) {
        return;
      }
      Utilisation all = usage.utilisation().get();
      for (Load load : Stream.concat(Stream.of(all.cluster()), all.queues().stream()).toList()) {
        Curve curve = load.curve();
        means.row(
            curve.kind(),
            load.name(),
            known(all.of(load)),
            known(load.meanRunningCores()),
            known(load.peakRunningCores()),
            known(load.meanWaitingCores()));
        for (int point = 0; point < curve.size(); point++) {
          curves.row(
              curve.kind(),
              load.name(),
              Instant.ofEpochSecond(curve.times()[point]),
              curve.times()[point],
              known(curve.values()[Load.RUNNING][point]),
              known(curve.values()[Load.WAITING][point]));
        }
      }
    }
  }

  private void writeShares(String file, String noun, List<Share> shares, Consumption total)
      throws IOException {
    List<String> header =
        new ArrayList<>(
            List.of(
                noun,
                "jobs",
                "core_hours",
                "share",
                "gpu_hours",
                "mean_wait_s",
                "timeout_jobs",
                "failed_jobs"));
    Stream.of(Waste.values()).map(UsageTables::columnOf).forEach(header::add);
    try (CsvOutput csv = folder.create(file, header)) {
      for (Share share : shares) {
        Consumption own = share.consumption();
        List<Object> cells =
            new ArrayList<>(
                List.of(
                    share.name(),
                    own.runs(),
                    known(own.coreHours()),
                    known(own.coreHours() / total.coreHours()),
                    known(own.gpuHours()),
                    known(own.meanWaitS()),
                    known(own.waste(Waste.TIMEOUTS).cases()),
                    known(own.waste(Waste.FAILURES).cases())));
        Stream.of(Waste.values()).forEach(kind -> cells.add(known(own.waste(kind).wasted())));
        csv.row(cells.toArray());
      }
    }
  }

  private void writeWaits(List<Waits> waits) throws IOException {
    try (CsvOutput csv =
        folder.create(
            WAITS,
            "by,name,jobs,mean_wait_s,median_wait_s,p90_wait_s,p99_wait_s,max_wait_s,"
                + "share_over_hour,share_over_day,mean_eligible_wait_s,p90_eligible_wait_s")) {
      for (Waits row : waits) {
        csv.row(
            keyOf(row.by()),
            row.name(),
            row.runs(),
            known(row.meanS()),
            known(row.medianS()),
            known(row.p90S()),
            known(row.p99S()),
            known(row.maxS()),
            known(row.shareOverHour()),
            known(row.shareOverDay()),
            row.showsHolds() ? known(row.eligibleMeanS()) : "",
            row.showsHolds() ? known(row.eligibleP90S()) : "");
      }
    }
  }

  private void writeWaste(Consumption total) throws IOException {
    try (CsvOutput csv =
        folder.create(WASTE, "kind,unit,wasted,of,jobs,wasted_by_jobs,known_jobs,known_share")) {
      for (Waste kind : Waste.values()) {
        WasteSum sum = total.waste(kind);
        csv.row(
            keyOf(kind),
            kind == Waste.UNUSED_MEMORY ? "GiB-hours" : "core-hours",
            known(sum.wasted()),
            known(sum.held()),
            known(sum.cases()),
            known(sum.wastedInCases()),
            sum.judgedRuns(),
            known(sum.judgedCoreHours() / total.coreHours()));
      }
    }
  }

  private void writeNodes(List<NodeRecord> nodes) throws IOException {
    try (CsvOutput csv =
        folder.create(
            NODES, "host,jobs,failures,expected_failures,users_with_failures,p_value,suspect")) {
      for (NodeRecord node : nodes) {
        csv.row(
            node.host(),
            node.runs(),
            node.failures(),
            known(node.expectedFailures()),
            node.usersWithFailures(),
            Math.rint(node.pValue() * 1e12) / 1e12,
            node.suspect());
      }
    }
  }
}
