package myrmex.colony.packing;

import java.io.Serializable;
import myrmex.gpu.Device;
import myrmex.gpu.packing.Weights;
import org.jspecify.annotations.Nullable;

/**
 * What an island needs besides the {@link PackState}. It is the same in every round.
 *
 * @param localSearchOnly whether only the exchanges run, without the colony's mechanisms
 */
record PackProblem(
    Weights weights,
    int[] clusterOf,
    int lowerBound,
    @Nullable Migration migration,
    boolean localSearchOnly,
    Device device)
    implements Serializable {}
