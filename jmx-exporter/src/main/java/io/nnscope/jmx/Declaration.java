package io.nnscope.jmx;

import static java.util.stream.Collectors.toList;

import io.nnscope.jmx.figures.Figure;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One {@link Figure}, with the names and unit that follow from its getter. */
final class Declaration {
  private static final Pattern GETTER = Pattern.compile("^(get|is)(?=[A-Z])");
  private static final ClassValue<List<Declaration>> BY_TYPE =
      new ClassValue<List<Declaration>>() {
        @Override
        protected List<Declaration> computeValue(Class<?> type) {
          return Arrays.stream(type.getMethods())
              .filter(method -> method.isAnnotationPresent(Figure.class))
              .map(Declaration::new)
              .sorted(Comparator.comparing(declared -> declared.name))
              .collect(toList());
        }
      };

  final Method method;
  final Figure figure;
  final String name;

  private Declaration(Method method) {
    this.method = method;
    this.figure = method.getAnnotation(Figure.class);
    this.name = GETTER.matcher(method.getName()).replaceFirst("");
  }

  static List<Declaration> in(Class<?> type) {
    return BY_TYPE.get(type);
  }

  /** Answers from the snapshot's figures, or from the live source for what a snapshot lacks. */
  static @Nullable Object call(
      Method method, Object figures, Source live, Object @Nullable [] arguments) {
    try {
      return method.invoke(
          method.getDeclaringClass().isInstance(figures) ? figures : live, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException
          ? (RuntimeException) e.getCause()
          : new IllegalStateException(String.valueOf(e.getCause()));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  boolean isOperation() {
    return name.equals(method.getName());
  }

  boolean isPlainNumber() {
    return !isOperation() && method.getReturnType().isPrimitive();
  }

  /** Empty for text, flags and tables. */
  String unit() {
    if (!isPlainNumber() || method.getReturnType() == boolean.class) {
      return "";
    }
    String[][] unitByWord = {
      {"NanosPerReplica", "ns per replica"},
      {"NanosPerMinute", "ns per minute"},
      {"Nanos", "ns"},
      {"Millis", "ms"},
      {"PerMinute", "per minute"},
      {"PerDay", "per day"},
      {"Bytes", "bytes"},
      {"Days", "days"},
      {"Hours", "hours"}
    };
    for (String[] entry : unitByWord) {
      if (name.contains(entry[0])) {
        return entry[1];
      }
    }
    return method.getReturnType() == double.class ? "ratio" : "count";
  }

  /** The Prometheus name, in base units; null if this figure is no series. */
  @Nullable String metricName(BeanType bean) {
    if (!isPlainNumber() || !figure.scraped()) {
      return null;
    }
    String words =
        bean.type
            + name.replace("PerMinute", "PerSecond")
                .replace("PerDay", "PerSecond")
                .replaceFirst("Count$", "s");
    if (words.matches(".*(Nanos|Millis|Days).*")) {
      words = words.replaceFirst("Nanos|Millis|Days", "") + "Seconds";
    }
    String snake = words.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    return "nnscope_" + snake + (figure.counter() ? "_total" : "");
  }

  /** How many of this figure's unit make one of Prometheus's. */
  double perBaseUnit() {
    switch (unit()) {
      case "ns":
      case "ns per replica":
        return 1e9;
      case "ms":
        return 1e3;
      case "per minute":
        return 60;
      case "per day":
        return 86_400;
      case "days":
        return 1.0 / 86_400;
      default:
        return 1;
    }
  }
}
