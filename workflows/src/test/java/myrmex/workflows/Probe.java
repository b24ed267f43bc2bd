package myrmex.workflows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;

/** A Java action for tests. It adds its name to a file, and then does as it is told. */
public final class Probe {
  private Probe() {}

  /** The arguments are the file, a name, and optionally an order with its value. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path trail = Path.of(args[0]);
    Files.writeString(trail, args[1] + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    switch (args.length > 2 ? args[2] : "") {
      case "needs" -> {
        if (!Files.exists(trail.resolveSibling(args[3]))) {
          System.err.println("myrmex: no " + args[3]);
          System.exit(2);
        }
      }
      case "tries" -> {
        if (Collections.frequency(Files.readAllLines(trail), args[1]) < Integer.parseInt(args[3])) {
          throw new IOException("not yet");
        }
      }
      case "awaits" -> {
        while (!Files.readAllLines(trail).contains(args[3])) {
          Thread.sleep(10);
        }
      }
      case "passes" ->
          Files.writeString(
              Path.of(System.getProperty("oozie.action.output.properties")), "said=" + args[3]);
      case "settings" ->
          Files.copy(
              Path.of(System.getProperty("oozie.action.conf.xml")),
              trail.resolveSibling(System.getProperty(args[3])));
      default -> {}
    }
  }
}
