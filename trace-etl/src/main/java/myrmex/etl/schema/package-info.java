/** The tables that every format derives, and their typed readers. */
@NullMarked
package myrmex.etl.schema;

import org.jspecify.annotations.NullMarked;
