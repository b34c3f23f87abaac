package io.nnscope.agent.gc;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * G1's remark and cleanup pauses on JDK 11 to 19, which no collector bean reports. They are in
 * HotSpot's own counters, whose classes are not exported, so their values are read as text.
 */
final class G1Remarks {
  private static final String COLLECTOR = "sun.gc.collector.2.";
  private static final Pattern VALUE = Pattern.compile(": (\\d+)");

  private final Object ticks;
  private final Object invocations;

  private G1Remarks(Object ticks, Object invocations) {
    this.ticks = ticks;
    this.invocations = invocations;
  }

  /** Null where this JVM has no such counters. */
  static @Nullable G1Remarks find() {
    Map<String, Object> counters = new HashMap<>();
    try {
      MBeanServer own = MBeanServerFactory.newMBeanServer();
      own.createMBean("sun.management.HotspotInternal", null);
      for (Object counter :
          (List<?>)
              own.getAttribute(
                  new ObjectName("sun.management:type=HotspotMemory"), "InternalMemoryCounters")) {
        counters.put(counter.toString().split(":", 2)[0], counter);
      }
    } catch (JMException | RuntimeException notHotSpot) {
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

  private static long read(Object counter) {
    Matcher value = VALUE.matcher(counter.toString());
    return value.find() ? Long.parseLong(value.group(1)) : 0;
  }
}
