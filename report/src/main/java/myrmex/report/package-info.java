/** Result records in; summary.json, the console's table and one HTML page out. */
@NullMarked
package myrmex.report;

import org.jspecify.annotations.NullMarked;
