package myrmex.jobs;

import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** {@code myrmex} without its commands: the name, and the help that each of them inherits. */
@Command(
    name = "myrmex",
    description =
        "Turns cluster traces into Parquet tables, forecasts, and schedules with a proven bound.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Myrmex.Version.class,
    sortOptions = false,
    sortSynopsis = false,
    usageHelpWidth = 100,
    footer = {
      "%nHadoop's generic options (-D key=value, -conf FILE, -fs URI) work with every command.",
      "%nExample:",
      "  myrmex demo"
    })
class TopCommand {}
