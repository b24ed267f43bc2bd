/** The job jar as a cluster sees it. Myrmex runs only in child processes, as a user starts it. */
package myrmex.yarn;
