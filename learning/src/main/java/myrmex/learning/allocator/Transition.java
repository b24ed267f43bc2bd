package myrmex.learning.allocator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A placement, and a later one that was made while it ran. Each state is an observation from {@link
 * Features}.
 *
 * @param reward what the placement earned, as a mean over its run and relative to a typical server
 * @param others the later part on its best other servers; none if no later part came
 * @param taken the later part on the placement's server, if it fitted
 * @param freed the same had the placement not been made
 */
public record Transition(
    float[] state,
    float reward,
    List<float[]> others,
    float @Nullable [] taken,
    float @Nullable [] freed) {
  /** The columns of {@link #rows}. */
  public static final List<String> COLUMNS =
      Stream.concat(Stream.of("transition", "role", "reward"), Features.NAMES.stream()).toList();

  private static final int STATE = 0;
  private static final int OTHER = 1;
  private static final int TAKEN = 2;
  private static final int FREED = 3;
  private static final int KEYS = 3;

  /** One row for each state, with the placement's own last. */
  public List<double[]> rows(int number) {
    List<double[]> rows = new ArrayList<>();
    others.forEach(other -> rows.add(row(number, OTHER, other)));
    if (taken != null) {
      rows.add(row(number, TAKEN, taken));
    }
    if (freed != null) {
      rows.add(row(number, FREED, freed));
    }
    rows.add(row(number, STATE, state));
    return rows;
  }

  private double[] row(int number, int role, float[] inputs) {
    double[] row = Arrays.copyOf(new double[] {number, role, reward}, COLUMNS.size());
    for (int i = 0; i < inputs.length; i++) {
      row[KEYS + i] = inputs[i];
    }
    return row;
  }

  /** Parses rows back into transitions. They must come in the order of {@link #rows}. */
  public static Consumer<double[]> assembling(Consumer<Transition> sink) {
    List<float[]> others = new ArrayList<>();
    Map<Integer, float[]> own = new HashMap<>();
    return row -> {
      float[] inputs = new float[row.length - KEYS];
      for (int i = 0; i < inputs.length; i++) {
        inputs[i] = (float) row[KEYS + i];
      }
      switch ((int) row[1]) {
        case OTHER -> others.add(inputs);
        case STATE -> {
          sink.accept(
              new Transition(
                  inputs,
                  (float) row[2],
                  List.copyOf(others),
                  own.remove(TAKEN),
                  own.remove(FREED)));
          others.clear();
        }
        default -> own.put((int) row[1], inputs);
      }
    };
  }

  /**
   * How much the placement changed the later part's best value. This is double Q-learning: one
   * network picks the server, and the other values it.
   */
  float laterValueChange(QNetwork online, QNetwork target) {
    float[] other = null;
    for (float[] candidate : others) {
      other = better(other, candidate, online);
    }
    float[] with = better(other, taken, online);
    float[] without = better(other, freed, online);
    return with == null || without == null || with == without
        ? 0
        : target.value(with) - target.value(without);
  }

  private static float @Nullable [] better(
      float @Nullable [] one, float @Nullable [] other, QNetwork online) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    return online.value(other) > online.value(one) ? other : one;
  }
}
