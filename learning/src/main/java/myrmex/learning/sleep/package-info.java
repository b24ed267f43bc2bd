/**
 * A simulated room whose servers sleep and whose cooling has a supply temperature, and its rules.
 */
@NullMarked
package myrmex.learning.sleep;

import org.jspecify.annotations.NullMarked;
