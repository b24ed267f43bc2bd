package myrmex.gpu.shared;

import java.util.List;

/**
 * One generation of ants. Ant {@code n} works on a copy of crew {@code n % crews.size()}, until its
 * pool is empty or its steps are spent.
 *
 * @param ants at least as many as there are crews
 * @param steps a step is one task placed
 * @param turns whether ants also fill a VM from its other end
 * @param rise what a pooled task's price gains each time that an ant picks it
 * @param temperature a loss of this worth is accepted with a probability of 1/e; below 2^48
 */
public record ShareGeneration(
    List<Crew> crews, int ants, long seed, long steps, boolean turns, int rise, long temperature) {
  Crew crewOf(int ant) {
    return crews.get(ant % crews.size());
  }
}
