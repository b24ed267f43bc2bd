package myrmex.learning.forecast.training;

import java.io.Serializable;
import myrmex.learning.forecast.Calibration;
import org.jspecify.annotations.Nullable;

/** A finished network. The shared one comes with its calibration. */
public record TrainedNetwork(Training.Result result, @Nullable Calibration calibration)
    implements Serializable {}
