package myrmex.benchmarks.harness;

import java.util.Random;

/** Fanjul-Peyro and Ruiz's seven distributions of whole times on unrelated machines. */
public enum Family {
  U_1_100("u1-100", 1, 100),
  U_10_100("u10-100", 10, 100),
  U_100_120("u100-120", 100, 120),
  U_100_200("u100-200", 100, 200),
  U_1000_1100("u1000-1100", 1000, 1100),
  /** Each task adds one draw from 1 to 100 to all its times. */
  TASK_CORRELATED("task-correlated", 1, 20),
  /** Each machine adds one draw from 1 to 100 to all its times. */
  MACHINE_CORRELATED("machine-correlated", 1, 20);

  private static final int LARGEST_OFFSET = 100;

  private final String label;
  private final int least;
  private final int most;

  Family(String label, int least, int most) {
    this.label = label;
    this.least = least;
    this.most = most;
  }

  /** A row for each task. {@link Random} is specified, so a seed gives the same on every JVM. */
  double[][] draw(int tasks, int machines, Random random) {
    int[] ofTask = offsets(tasks, this == TASK_CORRELATED, random);
    int[] ofMachine = offsets(machines, this == MACHINE_CORRELATED, random);
    double[][] times = new double[tasks][machines];
    for (int task = 0; task < tasks; task++) {
      for (int machine = 0; machine < machines; machine++) {
        times[task][machine] =
            ofTask[task] + ofMachine[machine] + least + random.nextInt(most - least + 1);
      }
    }
    return times;
  }

  private static int[] offsets(int count, boolean drawn, Random random) {
    int[] offsets = new int[count];
    for (int i = 0; drawn && i < count; i++) {
      offsets[i] = 1 + random.nextInt(LARGEST_OFFSET);
    }
    return offsets;
  }

  @Override
  public String toString() {
    return label;
  }
}
