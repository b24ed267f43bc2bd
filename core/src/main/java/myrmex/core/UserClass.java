package myrmex.core;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A class that a user wrote and an option names. Whatever goes wrong in it is bad input.
 *
 * @param role what messages call it, such as {@code policy}
 * @param name the binary name of the class
 * @param type what it must implement
 * @param classes the class files on the user's class path, by their paths within it
 */
public record UserClass<T>(String role, String name, Class<T> type, Map<String, byte[]> classes) {
  /** Loads the class anew, with static fields of its own. */
  public Constructor<? extends T> constructor() {
    try {
      Class<?> found = new Loader(type.getClassLoader(), classes).loadClass(name);
      if (!type.isAssignableFrom(found)) {
        throw refusal("does not implement " + type.getName());
      }
      if (!Modifier.isPublic(found.getModifiers()) || Modifier.isAbstract(found.getModifiers())) {
        throw refusal("must be a public class that is not abstract");
      }
      return found.asSubclass(type).getConstructor();
    } catch (ClassNotFoundException e) {
      throw refusal(
          "is not on the class path; give --classpath the jar or the folder that holds "
              + fileOf(name));
    } catch (NoSuchMethodException e) {
      throw refusal("needs a public constructor without arguments");
    } catch (UnsupportedClassVersionError e) {
      throw refusal("was compiled for a later Java; compile it with --release 17");
    } catch (LinkageError e) {
      throw refusal("cannot be loaded: " + firstLine(e));
    }
  }

  public T create(Constructor<? extends T> constructor) {
    try {
      return constructor.newInstance();
    } catch (ReflectiveOperationException | LinkageError e) {
      throw failure(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  public BadInputException refusal(String problem) {
    return new BadInputException("the %s %s %s.".formatted(role, name, problem));
  }

  /** Names what was thrown, and the last line of the user's that it passed. */
  public BadInputException failure(Throwable thrown) {
    String place =
        Stream.of(thrown.getStackTrace())
            .filter(
                frame ->
                    frame.getClassName().equals(name)
                        || classes.containsKey(fileOf(frame.getClassName())))
            .findFirst()
            .map(frame -> " at %s:%s".formatted(frame.getFileName(), frame.getLineNumber()))
            .orElse("");
    return refusal("failed%s with %s".formatted(place, firstLine(thrown)));
  }

  private static String firstLine(Throwable thrown) {
    return thrown.toString().lines().findFirst().orElse("");
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  private static final class Loader extends ClassLoader {
    private final Map<String, byte[]> classes;

    Loader(ClassLoader parent, Map<String, byte[]> classes) {
      super(parent);
      this.classes = classes;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = classes.get(fileOf(name));
      if (bytes == null) {
        throw new ClassNotFoundException(name);
      }
      return defineClass(name, bytes, 0, bytes.length);
    }
  }
}
