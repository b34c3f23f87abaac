package io.nnscope.bench;

import static java.util.stream.Collectors.toMap;

import io.nnscope.testbed.Background;
import io.nnscope.testbed.Cluster;
import io.nnscope.testbed.Hdfs;
import io.nnscope.testbed.Http;
import io.nnscope.testbed.NameNodeProcess;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;

/**
 * nnscope on large namespaces of three shapes: attached to a running NameNode, then driven to its
 * caps.
 */
final class Scale {
  private static final int WATCH_SECONDS = 30;
  private static final double MEGABYTE = 1e6;

  private final Session session;
  private final Shape shape;
  private final Cluster cluster;
  private final NameNodeProcess nameNode;

  private Scale(Session session, Shape shape, Cluster cluster) throws Exception {
    this.session = session;
    this.shape = shape;
    this.cluster = cluster;
    this.nameNode = shape.start(cluster);
  }

  static void run(Session session) throws Exception {
    for (Shape shape : Shape.all(session)) {
      try (Cluster cluster = shape.newCluster()) {
        new Scale(session, shape, cluster).measure();
      }
    }
  }

  private void measure() throws Exception {
    String name = shape.name();
    Results.Row heap = session.results().row("nnscope's retained heap", name);
    // Once to load what taking a histogram needs.
    nameNode.liveHeapBytes();
    long bare = nameNode.liveHeapBytes();

    SmallFilesAnswer answer = new SmallFilesAnswer(cluster, nameNode);
    double coldSeconds = answer.fromColdAttach();
    heap.put("at rest", (nameNode.liveHeapBytes() - bare) / MEGABYTE, "MB");
    if (shape.filesEach() > 1 && shape.directories() > 1) {
      answer.compare(session.results(), name, coldSeconds, Shape.TABLE);
    }

    if (shape.directories() >= 20_000) {
      nameNode.namespace().setPrefixes(Shape.TABLE + "/*/*");
      nameNode.awaitThat(
          "the caps are hit",
          () -> nameNode.agent().isCapHit() && nameNode.agent().getPublishedPrefixes() >= 500);
      atTheCaps(session.results().row("At the caps", name));
      heap.put("at the caps", (nameNode.liveHeapBytes() - bare) / MEGABYTE, "MB");
      nameNode.namespace().setPrefixes("");
    }

    session.results().row("A new hot spot", name).put("named after", hotSpotSeconds(), "s");
  }

  /** A leak of 10 objects a second, deep in the tree. */
  private double hotSpotSeconds() throws Exception {
    DistributedFileSystem fs = Shape.openForWriting(cluster, nameNode);
    String leak = Shape.FIRST_PARTITION + "/x/y/z";
    fs.mkdirs(Hdfs.path(leak));
    long start = System.nanoTime();
    Background writer = new Background(1, 100, call -> fs.mkdirs(Hdfs.path(leak + "/" + call)));
    try (writer) {
      nameNode.awaitThat(
          "the leak is named",
          () -> nameNode.namespace().getHotSpots().get(0).getPath().equals(leak));
      return (System.nanoTime() - start) / 1e9;
    }
  }

  private void atTheCaps(Results.Row row) throws Exception {
    // Code that runs every two seconds takes a while to be compiled.
    rest(session.quick() ? 10 : 60);
    long start = System.nanoTime();
    Map<String, Long> before = threadsCpuNanos();
    long readLock = nameNode.agent().getReadLockNanos();
    rest(session.quick() ? 10 : WATCH_SECONDS);
    double nanos = (double) (System.nanoTime() - start);
    row.put("tracked", nameNode.agent().getTrackedPrefixes(), "");
    Map<String, Long> used = threadsCpuNanos();
    used.replaceAll((thread, cpu) -> cpu - before.getOrDefault(thread, 0L));
    row.put(
        "threads", 100 * used.values().stream().mapToLong(cpu -> cpu).sum() / nanos, "% of a core");
    used.forEach((thread, cpu) -> row.put(thread, 100 * cpu / nanos, "%"));
    row.put("read lock", 1000 * (nameNode.agent().getReadLockNanos() - readLock) / nanos, "ms/s");
    row.put("/nnscope/metrics", scrapeMillis("/nnscope/metrics"), "ms");
    row.put("/jmx", scrapeMillis("/jmx?qry=nnscope:*"), "ms");
  }

  private Sample scrapeMillis(String route) throws IOException, InterruptedException {
    List<Double> millis = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      Thread.sleep(100);
      long start = System.nanoTime();
      LiveNameNode.check(
          Http.get(nameNode.url() + route).statusCode() == 200, "a scrape was refused");
      millis.add((System.nanoTime() - start) / 1e6);
    }
    return Sample.of(millis.subList(10, millis.size()));
  }

  private Map<String, Long> threadsCpuNanos() {
    ThreadMXBean threads = nameNode.bean(ManagementFactory.THREAD_MXBEAN_NAME, ThreadMXBean.class);
    return Stream.of(threads.getThreadInfo(threads.getAllThreadIds()))
        .filter(thread -> thread != null && thread.getThreadName().startsWith("nnscope"))
        .collect(
            toMap(
                ThreadInfo::getThreadName,
                thread -> threads.getThreadCpuTime(thread.getThreadId()),
                Long::sum,
                TreeMap::new));
  }

  private static void rest(int seconds) {
    Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(seconds));
  }
}
