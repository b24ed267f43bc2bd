/** Makes fewer tasks of a timeline miss their own deadlines, at no loss to its goal. */
@NullMarked
package myrmex.colony.punctual;

import org.jspecify.annotations.NullMarked;
