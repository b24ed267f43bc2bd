package myrmex.gpu.shared;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the sharing kernel promises on every device. */
abstract class ShareKernelContract {
  abstract Device device();

  /** Two types of VM, some that open late, release times, and tasks that take a whole VM. */
  static Crew varied(long seed, int lists, int tasksOfList, double load) {
    Crew plain = ShareSample.crew(seed, lists, tasksOfList, 3, load);
    Crew crew = new Crew(plain.target, plain.tasks(), lists, 3, 2);
    Random random = new Random(seed);
    for (int task = 0; task < crew.tasks(); task++) {
      boolean whole = task >= plain.lists[lists - 1];
      crew.cpu[task] = whole ? Crew.WHOLE : plain.cpu[task];
      crew.memory[task] = whole ? Crew.WHOLE : plain.memory[task];
      crew.release[task] = random.nextInt(3) == 0 ? random.nextInt(crew.target / 4) : 0;
      crew.worth[task] = plain.worth[task];
      crew.price[task] = Crew.ONE + random.nextInt(100);
      crew.next[task] = Crew.POOLED;
      crew.time[task] = plain.time[task];
      crew.time[crew.tasks() + task] =
          !whole && plain.cpu[task] > 300 ? Crew.TOO_LONG : plain.time[task] / 2 + 1;
    }
    System.arraycopy(plain.lists, 0, crew.lists, 0, lists + 1);
    Arrays.setAll(crew.type, vm -> vm / 2);
    Arrays.setAll(crew.vmCpu, vm -> vm < 2 ? 1000 : 300);
    Arrays.fill(crew.vmMemory, 1000);
    Arrays.setAll(crew.horizon, vm -> crew.target - vm * crew.target / 16);
    Arrays.fill(crew.pace, Crew.FULL_PACE);
    Arrays.setAll(crew.cpuPart, vm -> vm * Crew.ONE / 2);
    Arrays.fill(crew.first, Crew.NONE);
    Arrays.setAll(crew.attraction, unused -> Crew.ONE + random.nextInt(Crew.ONE / 4));
    return crew;
  }

  static ShareGeneration generation(List<Crew> crews, int ants, long steps) {
    return new ShareGeneration(crews, ants, 7, steps, true, 8, 1L << 34);
  }

  private List<Ant> run(ShareGeneration generation) throws InterruptedException {
    try (ShareKernel kernel = ShareKernel.open(device(), 2, 0, generation.ants())) {
      assertThat(kernel.device()).startsWith(device().toString());
      return kernel.run(generation);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyTaskIsPooledOrFitsItsVmInTime(long seed) throws InterruptedException {
    List<Crew> crews = List.of(varied(seed, 40, 2, 1.1), varied(seed + 9, 5, 7, 0.9));
    List<Ant> ants = run(generation(crews, 3, 600));
    for (int number = 0; number < crews.size(); number++) {
      Crew crew = crews.get(number);
      int[] row = ants.get(number).choice();
      assertThat(row).hasSize(crew.rowLength());
      int placed = 0;
      long left = 0;
      for (int vm = 0; vm < crew.vms(); vm++) {
        placed += checkedOrder(crew, row, vm);
      }
      assertThat(placed).isGreaterThan(crew.tasks() / 3);
      for (int task = 0; task < crew.tasks(); task++) {
        placed += row[task] == Crew.POOLED ? 1 : 0;
        left += row[task] == Crew.POOLED ? 1 + crew.worth[task] / Crew.ONE : 0;
      }
      assertThat(placed).isEqualTo(crew.tasks());
      assertThat(ants.get(number).score()).isEqualTo(left);
    }
  }

  /** Starts each task at the first end that leaves it room, and returns how many there are. */
  private static int checkedOrder(Crew crew, int[] row, int vm) {
    record Running(int end, long cpu, long memory) {}
    List<Running> running = new ArrayList<>();
    int now = 0;
    int count = 0;
    for (int task = row[2 * crew.tasks() + vm]; task != Crew.NONE; task = row[task], count++) {
      int cpu = crew.cpu[task] == Crew.WHOLE ? crew.vmCpu[vm] : crew.cpu[task];
      int memory = crew.memory[task] == Crew.WHOLE ? crew.vmMemory[vm] : crew.memory[task];
      running.sort((a, b) -> a.end - b.end);
      while (running.stream().mapToLong(Running::cpu).sum() + cpu > crew.vmCpu[vm]
          || running.stream().mapToLong(Running::memory).sum() + memory > crew.vmMemory[vm]) {
        now = Math.max(now, running.remove(0).end);
      }
      int end = now + crew.time[crew.type[vm] * crew.tasks() + task];
      assertThat(end)
          .isLessThanOrEqualTo(Math.min(crew.horizon[vm], crew.target - crew.release[task]));
      running.add(new Running(end, cpu, memory));
    }
    return count;
  }

  @Test
  void anAntEndsOnceItsPoolIsEmpty() throws InterruptedException {
    Crew roomy = ShareSample.crew(1, 6, 5, 2, 0.5);
    assertThat(run(generation(List.of(roomy), 1, Long.MAX_VALUE)).get(0).score()).isZero();
  }

  @Test
  void moreStepsLeaveLessInThePool() throws InterruptedException {
    List<Crew> crews = List.of(ShareSample.crew(1, 8, 8, 3, 1));
    assertThat(run(generation(crews, 1, 2000)).get(0).score())
        .isLessThan(run(generation(crews, 1, 30)).get(0).score() / 2);
  }

  @Test
  void aCrewWithoutTasksIsDone() throws InterruptedException {
    Crew empty = new Crew(100, 0, 1, 1, 1);
    empty.first[0] = Crew.NONE;
    Ant ant = run(generation(List.of(empty), 1, 10)).get(0);
    assertThat(ant.score()).isZero();
    assertThat(ant.choice()).containsExactly(Crew.NONE);
  }
}
