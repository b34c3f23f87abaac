package io.nnscope.jmx;

import static java.util.Collections.singletonList;

import io.nnscope.jmx.figures.BlockReportsMXBean;
import io.nnscope.jmx.figures.GcMXBean;
import io.nnscope.jmx.figures.PrefixMXBean;
import io.nnscope.jmx.figures.Snapshot;
import java.util.List;

/** The beans, each with its interface and its part of a snapshot. */
public enum BeanType {
  AGENT("Agent", AgentMXBean.class, "nnscope's own health and its switch"),
  PREFIX("Prefix", PrefixMXBean.class, "One directory, with its whole subtree"),
  NAMESPACE("Namespace", NamespaceMXBean.class, "What grows, who writes it, and what is heavy"),
  BLOCK_REPORTS(
      "BlockReports", BlockReportsMXBean.class, "What block reports cost under the write lock"),
  LOCK("Lock", LockMXBean.class, "Who holds the namesystem lock"),
  GC("Gc", GcMXBean.class, "GC pauses, and every stall with its cause"),
  CAPACITY("Capacity", CapacityMXBean.class, "How long until the heap is full, and what to do");

  final String type;
  final Class<?> contract;
  final String description;

  BeanType(String type, Class<?> contract, String description) {
    this.type = type;
    this.contract = contract;
    this.description = description;
  }

  /** The name of this bean on the first NameNode of a JVM. */
  public String beanName() {
    return "nnscope:type=" + type;
  }

  /** One object for each bean of this type. */
  List<?> figuresIn(Snapshot snapshot) {
    switch (this) {
      case AGENT:
        return singletonList(snapshot.getAgent());
      case PREFIX:
        return snapshot.getPrefixes();
      case NAMESPACE:
        return singletonList(snapshot.getNamespace());
      case BLOCK_REPORTS:
        return singletonList(snapshot.getBlockReports());
      case LOCK:
        return singletonList(snapshot.getLock());
      case GC:
        return singletonList(snapshot.getGc());
      case CAPACITY:
        return singletonList(snapshot.getCapacity());
    }
    throw new AssertionError(this);
  }
}
