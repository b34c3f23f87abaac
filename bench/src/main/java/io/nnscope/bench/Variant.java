package io.nnscope.bench;

import io.nnscope.testbed.Cluster;
import java.util.List;
import java.util.stream.Stream;

/** The NameNodes that are compared. */
enum Variant {
  /** Without nntop, which is on by default, so that each of the others adds one thing. */
  STOCK("stock", List.of()),
  NNSCOPE("nnscope", List.of(Cluster.AGENT_FLAG)),
  /** Hadoop's own detailed lock metrics and nntop. */
  HADOOP_METRICS("Hadoop's metrics", List.of());

  static final List<Variant> PAIR = List.of(STOCK, NNSCOPE);
  static final List<Variant> ALL = List.of(values());

  private static final String PROPERTY = "bench.variant";

  final String label;

  @SuppressWarnings("ImmutableEnumChecker") // From List.of.
  private final List<String> flags;

  Variant(String label, List<String> flags) {
    this.label = label;
    this.flags = flags;
  }

  static Variant ofThisJvm() {
    return valueOf(System.getProperty(PROPERTY, STOCK.name()));
  }

  /** A fixed heap and a collector with no concurrent threads keep two cores quiet. */
  String[] jvmOptions() {
    return Stream.concat(
            flags.stream(),
            Stream.of("-D" + PROPERTY + "=" + name(), "-Xms3g", "-Xmx3g", "-XX:+UseParallelGC"))
        .toArray(String[]::new);
  }

  Cluster configure(Cluster cluster) {
    return cluster
        .set("dfs.namenode.lock.detailed-metrics.enabled", this == HADOOP_METRICS)
        .set("dfs.namenode.top.enabled", this == HADOOP_METRICS);
  }
}
