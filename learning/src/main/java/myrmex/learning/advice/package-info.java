/** Node weights for a batch scheduler, as files that an administrator applies. */
@NullMarked
package myrmex.learning.advice;

import org.jspecify.annotations.NullMarked;
