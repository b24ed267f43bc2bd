/** Maps a function over numbered inputs, on threads here or as a job elsewhere. */
@NullMarked
package myrmex.core.task;

import org.jspecify.annotations.NullMarked;
