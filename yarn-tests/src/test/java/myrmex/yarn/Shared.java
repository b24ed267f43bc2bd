package myrmex.yarn;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives all tests of a process the same {@link MiniCluster} and {@link Reference}. Tests run at the
 * same time, so each keeps to paths of its own.
 */
final class Shared implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == MiniCluster.class || type == Reference.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Store store = context.getRoot().getStore(Namespace.create(Shared.class));
    return store.getOrComputeIfAbsent(
        parameter.getParameter().getType(),
        type -> {
          try {
            Path folder = Files.createTempDirectory("myrmex-test-");
            store.put(folder, (AutoCloseable) () -> FileUtil.fullyDelete(folder.toFile()));
            return type == Reference.class ? Reference.makeIn(folder) : new MiniCluster(folder, 1);
          } catch (Exception e) {
            throw new ParameterResolutionException("cannot make the shared " + type, e);
          }
        });
  }
}
