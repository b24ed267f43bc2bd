package myrmex.yarn;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs commands on the class path of {@code bin/myrmex}, but in this process, which saves the start
 * of a JVM for each. A class loader keeps them apart from the cluster's classes and settings.
 */
final class Embedded {
  private static final ClassLoader LAUNCHER = launcher();

  private Embedded() {}

  /** Runs a command that must succeed, and returns its standard output. */
  static String myrmex(Object... args) throws ReflectiveOperationException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(LAUNCHER);
    try {
      Class<?> terminal = LAUNCHER.loadClass("myrmex.jobs.stage.Terminal");
      Class<?> conf = LAUNCHER.loadClass("org.apache.hadoop.conf.Configuration");
      Object code =
          LAUNCHER
              .loadClass("myrmex.jobs.Myrmex")
              .getMethod("execute", terminal, conf, String[].class)
              .invoke(
                  null,
                  terminal
                      .getConstructor(PrintWriter.class, PrintWriter.class)
                      .newInstance(new PrintWriter(out), new PrintWriter(err)),
                  conf.getConstructor().newInstance(),
                  Command.flatten(args).toArray(String[]::new));
      return new Command.Result((int) code, out.toString(), err.toString()).assertSucceeded().out();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static ClassLoader launcher() {
    try {
      List<URL> urls = new ArrayList<>();
      urls.add(Build.RESOURCES.resolve("embedded").toUri().toURL());
      for (Path jar : Build.launcher()) {
        urls.add(jar.toUri().toURL());
      }
      return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
