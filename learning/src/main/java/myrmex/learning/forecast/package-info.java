/**
 * LSTM forecasters, their baselines and their intervals. DeepLearning4J trains the networks, and
 * plain Java runs them.
 */
@NullMarked
package myrmex.learning.forecast;

import org.jspecify.annotations.NullMarked;
