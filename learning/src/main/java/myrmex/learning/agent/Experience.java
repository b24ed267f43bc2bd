package myrmex.learning.agent;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One transition.
 *
 * @param state a network's inputs, which include the action
 * @param next where there is one, its value is added to the reward
 */
public record Experience(Decision decision, float[] state, float reward, float @Nullable [] next) {
  private static final List<Decision> DECISIONS = List.of(Decision.values());
  private static final int KEYS = 4;
  private static final int WIDTH =
      DECISIONS.stream().mapToInt(Decision::inputs).max().orElseThrow();

  /** Those of the table that they are stored in. */
  public static final List<String> COLUMNS =
      Stream.concat(
              Stream.of("transition", "network", "role", "reward"),
              IntStream.rangeClosed(1, WIDTH).mapToObj(input -> "input_" + input))
          .toList();

  /** One row for the state, and one for the next. */
  public List<double[]> rows(int number) {
    return next == null
        ? List.of(row(number, 0, state))
        : List.of(row(number, 0, state), row(number, 1, next));
  }

  private double[] row(int number, int role, float[] inputs) {
    double[] row =
        Arrays.copyOf(
            new double[] {number, DECISIONS.indexOf(decision), role, reward}, COLUMNS.size());
    IntStream.range(0, inputs.length).forEach(input -> row[KEYS + input] = inputs[input]);
    return row;
  }

  /** Takes {@link #rows} in order, and adds their transitions to a list. */
  public static Consumer<double[]> assembling(List<Experience> into) {
    return row -> {
      Decision decision = DECISIONS.get((int) row[1]);
      float[] inputs = new float[decision.inputs()];
      for (int input = 0; input < inputs.length; input++) {
        inputs[input] = (float) row[KEYS + input];
      }
      float reward = (float) row[3];
      into.add(
          row[2] == 0
              ? new Experience(decision, inputs, reward, null)
              : new Experience(decision, into.remove(into.size() - 1).state(), reward, inputs));
    };
  }
}
