/** What the stages on curves share: finding the curves, sampling them, and adding up over them. */
@NullMarked
package myrmex.jobs.curves;

import org.jspecify.annotations.NullMarked;
