package myrmex.learning;

/**
 * Takes the figures of a pass over curves that may be spread over many tasks. Figures with equal
 * keys are added up element by element, so a key always has the same number of them.
 */
@FunctionalInterface
public interface Tally<K> {
  void add(K key, double... figures);
}
