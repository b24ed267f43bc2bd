package myrmex.queue.study;

import org.jspecify.annotations.Nullable;

/**
 * The size that a policy needs for a {@link Target}.
 *
 * @param cores they hold it, and one fewer does not; null if no size does
 * @param waitS the quantile on those cores, or else on unlimited cores
 * @param waitOneFewerS the quantile on one core fewer; NaN if the largest job needs that core
 */
public record FewestCores(@Nullable Long cores, double waitS, double waitOneFewerS) {}
