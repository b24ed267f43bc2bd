package myrmex.learning.forecast.features;

/**
 * The simple forecasts of one slot that a network chooses among.
 *
 * @param candidates the first is the base, which also stands in for any that is unknown
 * @param unit that of the origin
 * @param errorUnit how far the curve usually moves by then. An untrained network's intervals go by
 *     it.
 * @param first whether the slot comes right after the last known point
 */
public record Options(double[] candidates, double unit, double errorUnit, boolean first) {}
