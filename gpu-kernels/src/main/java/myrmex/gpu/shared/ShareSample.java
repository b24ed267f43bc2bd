package myrmex.gpu.shared;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.Trial;

/** The fixed input of {@link ShareKernel#TRIAL}. */
final class ShareSample {
  private static final int STEPS = 10_000;
  private static final int VM_SIZE = 1000;
  private static final int TARGET = 1 << 24;

  private ShareSample() {}

  /** The VMs cannot hold all tasks, so that no ant ends early. */
  static Trial.Sample<ShareGeneration, List<Ant>> create() {
    List<Crew> crews = List.of(crew(1, 64, 16, 8, 1.2));
    return new Trial.Sample<>(
        context -> new CudaFillers(context, new LaunchSizer()),
        () -> new JavaFillers(1),
        ants -> new ShareGeneration(crews, ants, 1, STEPS, true, 4, 0));
  }

  /** Equal VMs, and random tasks in the pool that need about this share of their time. */
  static Crew crew(long seed, int lists, int tasksOfList, int vms, double load) {
    Random random = new Random(seed);
    Crew crew = new Crew(TARGET, lists * tasksOfList, lists, vms, 1);
    Arrays.setAll(crew.lists, list -> list * tasksOfList);
    double meanTime = load * vms * TARGET * 6 / crew.tasks();
    for (int list = 0; list < lists; list++) {
      int cpu = 1 + random.nextInt(VM_SIZE / 3);
      int memory = 1 + random.nextInt(VM_SIZE / 3);
      for (int i = 0, task = crew.lists[list]; i < tasksOfList; i++, task++) {
        crew.cpu[task] = cpu;
        crew.memory[task] = memory;
        crew.time[task] =
            1 + (int) (2 * meanTime * (tasksOfList - i - random.nextDouble()) / tasksOfList);
        crew.worth[task] =
            (long) crew.time[task] * (cpu + memory) * (Crew.FULL_PACE / (2 * VM_SIZE));
      }
    }
    Arrays.fill(crew.price, Crew.ONE);
    Arrays.fill(crew.next, Crew.POOLED);
    Arrays.fill(crew.vmCpu, VM_SIZE);
    Arrays.fill(crew.vmMemory, VM_SIZE);
    Arrays.fill(crew.horizon, TARGET);
    Arrays.fill(crew.pace, Crew.FULL_PACE);
    Arrays.fill(crew.cpuPart, Crew.ONE / 2);
    Arrays.fill(crew.first, Crew.NONE);
    Arrays.fill(crew.attraction, Crew.ONE);
    return crew;
  }
}
