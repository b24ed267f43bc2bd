package myrmex.jobs.engine;

import java.net.URLClassLoader;
import java.util.List;
import java.util.function.ToIntFunction;
import org.apache.hadoop.util.ApplicationClassLoader;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Makes the driver use the job jar's own JNI libraries on a cluster that has other versions of
 * them. They cannot be relocated, and {@code hadoop jar} looks at the cluster's class path first.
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
      Thread.currentThread().setContextClassLoader(loader);
    }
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

  private static boolean isHiddenByParent(ClassLoader loader) {
    return loader instanceof URLClassLoader
        && !(loader instanceof ApplicationClassLoader)
        && loader.getParent() != null
        && NESTED.stream().anyMatch(name -> loader.getParent().getResource(name) != null);
  }
}
