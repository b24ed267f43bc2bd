package myrmex.jobs.launch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.ApplicationClassLoader;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.RunJar;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Makes the driver use the job jar's own JNI libraries on a cluster that has other versions of
 * them. They cannot be relocated, and {@code hadoop jar} looks at the cluster's class path first.
 * Oozie puts the jar on the class path as it is, without the libraries in it.
 */
public final class JobJarLoader {
  /** One class of each library in the job jar's {@code lib/}. */
  private static final List<String> NESTED =
      List.of("com/github/luben/zstd/Zstd.class", "jcuda/LibUtils.class");

  private JobJarLoader() {}

  /**
   * Runs a new instance of {@code program}, and returns its exit code. If the cluster hides a
   * nested library, the program is first loaded anew by a loader that prefers the job jar.
   */
  public static int launch(Class<? extends ToIntFunction<String[]>> program, String[] args) {
    ClassLoader loader = program.getClassLoader();
    if (isHiddenByParent(loader)) {
      loader =
          new ApplicationClassLoader(
              ((URLClassLoader) loader).getURLs(), loader.getParent(), List.of());
    } else if (!(loader instanceof ApplicationClassLoader)) {
      loader = withNestedLibraries(program).orElse(loader);
    }
    Thread.currentThread().setContextClassLoader(loader);
    try {
      @SuppressWarnings("unchecked") // The same class, from the same bytes.
      ToIntFunction<String[]> instance =
          (ToIntFunction<String[]>)
              ReflectionUtils.newInstance(loader.loadClass(program.getName()), null);
      return instance.applyAsInt(args);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("the job jar has lost " + program.getName(), e);
    }
  }

  private static Optional<ClassLoader> withNestedLibraries(Class<?> program) {
    URL source = program.getProtectionDomain().getCodeSource().getLocation();
    File jar = FileUtils.toFile(source);
    if (jar == null || !jar.isFile()) {
      return Optional.empty();
    }
    try (JarFile contents = new JarFile(jar)) {
      if (contents.getEntry("lib/") == null) {
        return Optional.empty();
      }
      File folder = Files.createTempDirectory("myrmex-lib-").toFile();
      ShutdownHookManager.get().addShutdownHook(() -> FileUtil.fullyDelete(folder), 0);
      RunJar.unJar(jar, folder, Pattern.compile("lib/.*"));
      String classPath = jar + File.pathSeparator + new File(folder, "lib/*");
      return Optional.of(
          new ApplicationClassLoader(classPath, program.getClassLoader(), List.of()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isHiddenByParent(ClassLoader loader) {
    return loader instanceof URLClassLoader
        && !(loader instanceof ApplicationClassLoader)
        && loader.getParent() != null
        && NESTED.stream().anyMatch(name -> loader.getParent().getResource(name) != null);
  }
}
