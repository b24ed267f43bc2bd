/**
 * What all studies share: scenario files, repetitions, means with confidence intervals, and
 * verdicts.
 */
@NullMarked
package myrmex.grid.study;

import org.jspecify.annotations.NullMarked;
