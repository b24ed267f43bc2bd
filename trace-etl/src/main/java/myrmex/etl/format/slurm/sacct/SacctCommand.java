package myrmex.etl.format.slurm.sacct;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The command that dumps all that the reader uses, and the messages that advise it. */
public final class SacctCommand {
  public static final String COLUMNS =
      "JobID,Cluster,User,Group,Account,Partition,State,ExitCode,Submit,Eligible,Start,End,Elapsed,Timelimit,NCPUS,ReqCPUS,NodeList,AllocTRES,ReqMem,TotalCPU,NTasks,MaxRSS";

  static final String LINE =
      "SLURM_TIME_FORMAT=%s SLURM_BITSTR_LEN=0 sacct -aDP -S now-30days -E now -o "
          + COLUMNS
          + " > jobs.sacct";

  private SacctCommand() {}

  /** The problem follows the file's name, and has no full stop. */
  static String advice(String problem) {
    return problem + ". Dump the jobs with:\n  " + LINE;
  }

  static String lacking(List<SacctField> missing) {
    return advice(
        "lacks the column%s %s"
            .formatted(missing.size() > 1 ? "s" : "", StringUtils.join(missing, ", ")));
  }
}
