/** Seeded synthetic traces, as lines in each format's own layout. No Hadoop is needed here. */
@NullMarked
package myrmex.etl.synthetic;

import org.jspecify.annotations.NullMarked;
