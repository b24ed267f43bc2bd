package myrmex.grid.auction;

/** A sealed offer of one buyer. */
record Bid(int buyer, double amount) {}
