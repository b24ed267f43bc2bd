package myrmex.workflows.el;

import jakarta.el.ELContext;
import jakarta.el.ELResolver;
import jakarta.el.ExpressionFactory;
import jakarta.el.FunctionMapper;
import jakarta.el.MapELResolver;
import jakarta.el.ValueExpression;
import jakarta.el.VariableMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.workflows.xml.XmlElement;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.glassfish.expressly.ExpressionFactoryImpl;

/**
 * Checks and evaluates the {@code ${...}} in an application's texts. A result is never evaluated
 * again. An instance is for one thread.
 */
public final class Expressions {
  private static final ExpressionFactory FACTORY = new ExpressionFactoryImpl();
  private static final ELResolver MAPS_ONLY = new MapELResolver(true);
  private static final int LONGEST = 1000;

  /** The closing brace is the group, and is absent if the user forgot it. */
  private static final Pattern EXPRESSION =
      Pattern.compile("\\$\\{(?:[^}'\"]++|'[^']*+'|\"[^\"]*+\")*+(})?");

  private static final Map<String, Long> CONSTANTS =
      Map.of(
          "KB", 1L << 10, "MB", 1L << 20, "GB", 1L << 30, "TB", 1L << 40, "PB", 1L << 50, "MINUTES",
          1L, "HOURS", 60L, "DAYS", 1440L);

  /** An expression's functions are static methods, so they get their context through this. */
  private static final ThreadLocal<Expressions> EVALUATING = new ThreadLocal<>();

  private final JobProperties properties;
  private final Map<String, Class<?>> functions;
  private final Object context;
  private final Map<String, String> read = new TreeMap<>();

  /**
   * Each prefix names a class, whose static methods that are not private are functions.
   *
   * @param context what those get from {@link #context}
   */
  public Expressions(JobProperties properties, Map<String, Class<?>> functions, Object context) {
    this.properties = properties;
    this.functions = new HashMap<>(functions);
    this.functions.put("", BasicFunctions.class);
    this.context = context;
  }

  /** For a function: the context of the expression that called it. */
  public static <C> C context(Class<C> type) {
    return type.cast(EVALUATING.get().context);
  }

  /** For a function: a job property, or the empty string. */
  public static String property(String name) {
    return EVALUATING.get().lookUp(name).orElse("");
  }

  /** The job properties that have been read so far. */
  public Map<String, String> propertiesRead() {
    return new TreeMap<>(read);
  }

  /**
   * Refuses bad syntax, and unknown variables and functions, also in a branch that is not taken.
   */
  public void check(XmlElement element) {
    XmlElement unused =
        element.map(
            (source, text) -> replace(source, text, expression -> parse(expression, new Scope())));
  }

  public XmlElement resolve(XmlElement element) {
    return element.map(this::resolve);
  }

  /** Evaluates a text, and names this element in any error. */
  public String resolve(XmlElement source, String text) {
    return replace(
        source,
        text,
        expression -> {
          Scope scope = new Scope();
          EVALUATING.set(this);
          try {
            return Objects.toString(parse(expression, scope).getValue(scope), "");
          } finally {
            EVALUATING.remove();
          }
        });
  }

  private static ValueExpression parse(String expression, Scope scope) {
    return FACTORY.createValueExpression(scope, expression, Object.class);
  }

  private static String replace(XmlElement source, String text, Function<String, Object> valueOf) {
    return EXPRESSION
        .matcher(text)
        .replaceAll(
            found -> {
              String expression = found.group();
              if (found.group(1) == null || expression.length() > LONGEST) {
                throw source.fault(
                    BadInputException.quote(expression)
                        + " lacks its closing brace or quote, or is over 1,000 characters.");
              }
              try {
                return Matcher.quoteReplacement(valueOf.apply(expression).toString());
              } catch (RuntimeException e) {
                throw explained(source, expression, ExceptionUtils.getRootCause(e));
              }
            });
  }

  private static RuntimeException explained(XmlElement source, String expression, Throwable cause) {
    if (cause instanceof IOException failure) {
      return new UncheckedIOException(source.location() + ": " + failure.getMessage(), failure);
    }
    String message = String.valueOf(cause.getMessage());
    return source.fault(
        cause instanceof BadInputException
            ? message
            : BadInputException.quote(expression)
                + " cannot be evaluated: "
                + message.lines().findFirst().orElse(""));
  }

  private Optional<String> lookUp(String name) {
    Optional<String> value = properties.get(name);
    read.put(name, value.orElse(""));
    return value;
  }

  /** The library asks for every variable and function while it parses. */
  private final class Scope extends ELContext {
    @Override
    public ELResolver getELResolver() {
      return MAPS_ONLY;
    }

    @Override
    public FunctionMapper getFunctionMapper() {
      return new FunctionMapper() {
        @Override
        public java.lang.reflect.Method resolveFunction(String prefix, String name) {
          java.lang.reflect.Method function =
              Stream.ofNullable(functions.get(prefix))
                  .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                  .filter(
                      method ->
                          method.getName().equals(name)
                              && !Modifier.isPrivate(method.getModifiers()))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new BadInputException(
                              "the function %s%s is not supported here."
                                  .formatted(prefix.isEmpty() ? "" : prefix + ":", name)));
          function.setAccessible(true);
          return function;
        }
      };
    }

    @Override
    public VariableMapper getVariableMapper() {
      return new VariableMapper() {
        @Override
        public ValueExpression resolveVariable(String name) {
          Object value =
              lookUp(name)
                  .map(Object.class::cast)
                  .or(() -> Optional.ofNullable(CONSTANTS.get(name)))
                  .orElseThrow(() -> new BadInputException(JobProperties.notSet(name)));
          return FACTORY.createValueExpression(value, Object.class);
        }

        @Override
        public ValueExpression setVariable(String name, ValueExpression value) {
          throw new BadInputException("an expression cannot set a variable.");
        }
      };
    }
  }
}
