/** The accounting logs of PBS Professional, OpenPBS and Torque. */
@NullMarked
package myrmex.etl.format.pbs;

import org.jspecify.annotations.NullMarked;
