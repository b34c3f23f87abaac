package io.nnscope.agent.timing;

import static java.util.Comparator.comparingLong;
import static java.util.concurrent.TimeUnit.DAYS;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** The longest spans of the last day. The publisher owns it; anyone may ask what it would take. */
public final class Longest<T extends Span> {
  private static final int LENGTH = 20;
  private static final long MEMORY_NANOS = DAYS.toNanos(1);

  private final List<T> spans = new ArrayList<>();
  private volatile long floor;

  public boolean wants(long nanos) {
    return nanos > floor;
  }

  /** Returns the list, longest first. */
  public List<T> update(Collection<? extends T> fresh, long now) {
    spans.addAll(fresh);
    spans.removeIf(span -> now - span.end() > MEMORY_NANOS);
    spans.sort(comparingLong(span -> -span.nanos));
    spans.subList(Math.min(LENGTH, spans.size()), spans.size()).clear();
    floor = spans.size() < LENGTH ? 0 : spans.get(LENGTH - 1).nanos;
    return Collections.unmodifiableList(spans);
  }
}
