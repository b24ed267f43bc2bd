/** What Google's two traces share. */
@NullMarked
package myrmex.etl.format.google;

import org.jspecify.annotations.NullMarked;
