package myrmex.colony.shared;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BestFillingTest {
  private static final int VM = 20;

  @ParameterizedTest(name = "{0} nodes")
  @ValueSource(ints = {0, 3, 1_000_000})
  void theCeilingIsNeverBelowTheBestSetHoweverShortTheSearch(int nodes) {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      int sizes = random.nextInt(1, 6);
      int[] cpu = random.ints(sizes, 0, 12).toArray();
      int[] memory = new int[sizes];
      for (int size = 0; size < sizes; size++) {
        memory[size] = random.nextInt(cpu[size] == 0 ? 1 : 0, 12);
      }
      int[] available = random.ints(sizes, 1, 6).toArray();
      double[] worth = random.doubles(sizes, -0.2, 1).map(own -> Math.max(0, own)).toArray();

      double[][] best = new double[VM + 1][VM + 1];
      for (int size = 0; size < sizes; size++) {
        for (int copy = 0; copy < available[size]; copy++) {
          for (int c = VM; c >= cpu[size]; c--) {
            for (int m = VM; m >= memory[size]; m--) {
              best[c][m] =
                  Math.max(best[c][m], best[c - cpu[size]][m - memory[size]] + worth[size]);
            }
          }
        }
      }
      double optimum = best[VM][VM];
      BestFilling found = new BestFilling(worth, cpu, memory, available, VM, VM, nodes);
      assertThat(found.worth()).isLessThanOrEqualTo(optimum + 1e-12);
      assertThat(found.ceiling()).isGreaterThanOrEqualTo(optimum - 1e-12);
      if (nodes > 1000) {
        assertThat(found.ceiling()).isLessThanOrEqualTo(optimum * 1.001);
      }
    }
  }
}
