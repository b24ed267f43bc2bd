package myrmex.colony.packing;

import java.io.Serializable;
import myrmex.gpu.Device;
import myrmex.gpu.packing.Weights;
import org.jspecify.annotations.Nullable;

/**
 * All that an island needs to know, apart from how far the search has come. It is the same in every
 * round.
 *
 * @param plain whether only the exchanges run, without the colony's mechanisms
 */
public record PackProblem(
    Weights weights,
    int[] clusterOf,
    int lowerBound,
    @Nullable Migration migration,
    boolean plain,
    long seed,
    Device device)
    implements Serializable {}
