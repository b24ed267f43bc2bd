/** What a log format has to provide. */
@NullMarked
package myrmex.etl.format;

import org.jspecify.annotations.NullMarked;
