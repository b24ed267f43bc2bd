/** The jobs that a study is asked to serve, from a log or synthetic. */
@NullMarked
package myrmex.grid.demand;

import org.jspecify.annotations.NullMarked;
