/** Trains the networks with DeepLearning4J, and fits the baselines. */
@NullMarked
package myrmex.learning.forecast.training;

import org.jspecify.annotations.NullMarked;
