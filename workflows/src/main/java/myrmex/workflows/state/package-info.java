/** What a run has done so far, kept so that it outlasts a kill. */
@NullMarked
package myrmex.workflows.state;

import org.jspecify.annotations.NullMarked;
