/** Job properties, and the expressions that read them. */
@NullMarked
package myrmex.workflows.el;

import org.jspecify.annotations.NullMarked;
