package io.nnscope.agent.gc;

import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * G1's remark and cleanup pauses on JDK 11 to 19, which no collector bean reports. They are in
 * HotSpot's own counters, which are read as text so that only one package has to be exported.
 */
final class G1Remarks {
  private static final String PACKAGE = "sun.management";
  private static final String COLLECTOR = "sun.gc.collector.2.";
  private static final Pattern VALUE = Pattern.compile(": (\\d+)");

  private final Object ticks;
  private final Object invocations;

  private G1Remarks(Object ticks, Object invocations) {
    this.ticks = ticks;
    this.invocations = invocations;
  }

  /** Null where this JVM has no such counters. */
  static @Nullable G1Remarks find(Instrumentation instrumentation) {
    Map<String, Object> counters = new HashMap<>();
    try {
      exportCounters(instrumentation);
      Object memory =
          Class.forName(PACKAGE + ".ManagementFactoryHelper")
              .getMethod("getHotspotMemoryMBean")
              .invoke(null);
      for (Object counter :
          (List<?>)
              Class.forName(PACKAGE + ".HotspotMemoryMBean")
                  .getMethod("getInternalMemoryCounters")
                  .invoke(memory)) {
        counters.put(counter.toString().split(":", 2)[0], counter);
      }
    } catch (ReflectiveOperationException | RuntimeException jdk8OrNotHotSpot) {
      return null;
    }
    Object ticks = counters.get(COLLECTOR + "time");
    Object invocations = counters.get(COLLECTOR + "invocations");
    return ticks == null || invocations == null ? null : new G1Remarks(ticks, invocations);
  }

  /** HotSpot's ticks are nanoseconds on Linux and macOS. */
  long nanos() {
    return read(ticks);
  }

  long count() {
    return read(invocations);
  }

  /** By reflection, since this is Java 8 code. */
  private static void exportCounters(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    Method getModule = Class.class.getMethod("getModule");
    Instrumentation.class
        .getMethod(
            "redefineModule",
            getModule.getReturnType(),
            Set.class,
            Map.class,
            Map.class,
            Set.class,
            Map.class)
        .invoke(
            instrumentation,
            getModule.invoke(ManagementFactory.class),
            Collections.emptySet(),
            Collections.singletonMap(
                PACKAGE, Collections.singleton(getModule.invoke(G1Remarks.class))),
            Collections.emptyMap(),
            Collections.emptySet(),
            Collections.emptyMap());
  }

  private static long read(Object counter) {
    Matcher value = VALUE.matcher(counter.toString());
    return value.find() ? Long.parseLong(value.group(1)) : 0;
  }
}
