package myrmex.jobs.grid;

import picocli.CommandLine.Command;

/** The parent of the {@code grid} commands. */
@Command(
    name = "grid",
    description = "Compares policies for shared resources, in simulation.",
    subcommands = {
      DagTool.class,
      CompeteTool.class,
      AuctionTool.class,
      EconomyTool.class,
      DiscoverTool.class,
      QosTool.class
    },
    footer = {"%nExample:", "  myrmex grid dag --workflow montage.json --out replanning"})
public final class GridCommand {}
