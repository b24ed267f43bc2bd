/** The Standard Workload Format. */
@NullMarked
package myrmex.etl.format.swf;

import org.jspecify.annotations.NullMarked;
