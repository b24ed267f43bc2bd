/** What is learned from curves, and how it is stored. Nothing here knows Hadoop. */
@NullMarked
package myrmex.learning;

import org.jspecify.annotations.NullMarked;
