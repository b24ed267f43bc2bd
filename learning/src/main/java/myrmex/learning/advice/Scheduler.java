package myrmex.learning.advice;

import java.util.Locale;

/** A batch scheduler that advice is written for. */
public enum Scheduler {
  SLURM("Slurm", "nodes.conf", "weight"),
  PBS("PBS", "nodes.qmgr", "priority");

  private final String title;
  private final String file;
  private final String setting;

  Scheduler(String title, String file, String setting) {
    this.title = title;
    this.file = file;
    this.setting = setting;
  }

  /** Its name in a sentence. */
  public String title() {
    return title;
  }

  /** The file that holds its settings. */
  public String file() {
    return file;
  }

  /** Its word for the number by which it orders nodes. */
  public String setting() {
    return setting;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
