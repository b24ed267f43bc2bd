package myrmex.jobs.thermal;

import picocli.CommandLine.Command;

/** The parent of the {@code thermal} commands. */
@Command(
    name = "thermal",
    description =
        "Learns a machine room from telemetry, and trains a thermal-aware allocator in it.",
    subcommands = {
      FitTool.class,
      AdviseTool.class,
      PlaceCommand.class,
      TrainTool.class,
      EvaluateTool.class
    },
    footer = {"%nExample:", "  myrmex thermal fit --input telemetry-tables --out room"})
public final class ThermalCommand {}
