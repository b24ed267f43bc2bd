/**
 * What every module may use: the bad-input error, users' text tables, fleets, curves, format
 * versions.
 */
@NullMarked
package myrmex.core;

import org.jspecify.annotations.NullMarked;
