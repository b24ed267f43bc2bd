/** The hosts that a site has, and the rules that a placement on them must keep. */
@NullMarked
package myrmex.colony.estate;

import org.jspecify.annotations.NullMarked;
