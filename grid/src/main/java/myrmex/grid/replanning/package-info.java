/** HEFT, the five parts of G-DERM, and the study that compares them. */
@NullMarked
package myrmex.grid.replanning;

import org.jspecify.annotations.NullMarked;
