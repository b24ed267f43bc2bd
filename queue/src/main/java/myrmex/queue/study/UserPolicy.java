package myrmex.queue.study;

import java.lang.reflect.Constructor;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.core.UserClass;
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
    policy.source().create(policy.source().constructor());
    return policy;
  }

  @Override
  public int effort() {
    return 10;
  }

  @Override
  public double[] waitsIn(Replay replay) throws InterruptedException {
    UserClass<Policy> source = source();
    Constructor<? extends Policy> constructor = source.constructor();
    try {
      return replay.waits(() -> source.create(constructor));
    } catch (BadInputException e) {
      throw e;
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      throw source.failure(e);
    }
  }

  private UserClass<Policy> source() {
    return new UserClass<>("policy", name, Policy.class, classes);
  }
}
