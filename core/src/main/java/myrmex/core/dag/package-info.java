/** A workflow as a directed acyclic graph of tasks. */
@NullMarked
package myrmex.core.dag;

import org.jspecify.annotations.NullMarked;
