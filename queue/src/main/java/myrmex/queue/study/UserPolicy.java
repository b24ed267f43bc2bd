package myrmex.queue.study;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.queue.policy.Policy;
import myrmex.queue.replay.Replay;

/**
 * A user's class. Its bytes travel with the task, so a cluster needs no copy of them. Each replay
 * loads them anew, so that static fields are no more shared on threads than in containers.
 *
 * @param name the binary name of the class
 * @param classes the class files on the user's class path, by their paths within it
 */
public record UserPolicy(String name, Map<String, byte[]> classes) implements PolicyChoice {
  /** Refuses a class that cannot serve as a policy. */
  public static UserPolicy checked(String name, Map<String, byte[]> classes) {
    UserPolicy policy = new UserPolicy(name, classes);
    policy.create(policy.constructor());
    return policy;
  }

  @Override
  public int effort() {
    return 10;
  }

  @Override
  public double[] waitsIn(Replay replay) throws InterruptedException {
    Constructor<? extends Policy> constructor = constructor();
    try {
      return replay.waits(() -> create(constructor));
    } catch (BadInputException e) {
      throw e;
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      throw failure(e);
    }
  }

  private Constructor<? extends Policy> constructor() {
    try {
      Class<?> type = new Loader(classes).loadClass(name);
      if (!Policy.class.isAssignableFrom(type)) {
        throw refusal("does not implement " + Policy.class.getName());
      }
      if (!Modifier.isPublic(type.getModifiers()) || Modifier.isAbstract(type.getModifiers())) {
        throw refusal("must be a public class that is not abstract");
      }
      return type.asSubclass(Policy.class).getConstructor();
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

  private Policy create(Constructor<? extends Policy> constructor) {
    try {
      return constructor.newInstance();
    } catch (ReflectiveOperationException | LinkageError e) {
      throw failure(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  private BadInputException refusal(String problem) {
    return new BadInputException("the policy %s %s.".formatted(name, problem));
  }

  private BadInputException failure(Throwable thrown) {
    String place =
        Stream.of(thrown.getStackTrace())
            .filter(frame -> classes.containsKey(fileOf(frame.getClassName())))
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

    Loader(Map<String, byte[]> classes) {
      super(Policy.class.getClassLoader());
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
