package io.nnscope.agent.ledger;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The event counters of the root and of configured prefixes, by path. They outlive the directory
 * and the ledger, so they do not fall when a prefix is made anew or a census starts over.
 */
public final class EventBook {
  public final Events root = new Events();
  private final Map<String, Events> byPath = new LinkedHashMap<>(16, 0.75f, true);
  private final int capacity;

  public EventBook(int capacity) {
    this.capacity = capacity;
  }

  /** The path's counters, which begin as {@code soFar} if it has none yet. */
  Events of(String path, Events soFar) {
    Events events = byPath.get(path);
    if (events == null) {
      events = soFar;
      byPath.put(path, events);
      if (byPath.size() > capacity) {
        byPath.remove(byPath.keySet().iterator().next());
      }
    }
    return events;
  }
}
