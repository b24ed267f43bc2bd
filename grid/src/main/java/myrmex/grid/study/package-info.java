/** What all studies share: scenario files, repetitions, and means with confidence intervals. */
@NullMarked
package myrmex.grid.study;

import org.jspecify.annotations.NullMarked;
