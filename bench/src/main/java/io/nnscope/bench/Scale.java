package io.nnscope.bench;

import static java.util.stream.Collectors.toMap;

import io.nnscope.jmx.AgentMXBean;
import io.nnscope.jmx.figures.AgentState;
import io.nnscope.testbed.Background;
import io.nnscope.testbed.Cluster;
import io.nnscope.testbed.Hdfs;
import io.nnscope.testbed.Http;
import io.nnscope.testbed.Image;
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
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;

/**
 * nnscope on large namespaces of three shapes: attached to a running NameNode, then driven to its
 * caps.
 */
final class Scale {
  private static final String TABLE = "/warehouse/table";
  private static final int WATCH_SECONDS = 30;
  private static final double MEGABYTE = 1e6;

  private final Session session;
  private final Image image;
  private final String name;
  private final Cluster cluster;
  private final NameNodeProcess nameNode;

  private Scale(Session session, Image image, Cluster cluster) throws Exception {
    this.session = session;
    this.image = image;
    this.name = "%,d × %,d files".formatted(image.directories(), image.filesEach());
    this.cluster = cluster;
    Image.install(cluster, image);
    String heap = (image.directories() * (long) image.filesEach() > 1_000_000 ? 8 : 2) + "g";
    this.nameNode = cluster.startNameNode(0, "-Xms" + heap, "-Xmx" + heap);
  }

  static void run(Session session) throws Exception {
    List<Image> images =
        session.quick()
            ? List.of(new Image(TABLE, 20_000, 10))
            : List.of(
                new Image(TABLE, 10_000, 100),
                new Image(TABLE, 100_000, 100),
                new Image(TABLE, 1, 1_000_000),
                new Image(TABLE, 1_000_000, 1));
    for (Image image : images) {
      try (Cluster cluster = new Cluster().awaitingReports()) {
        new Scale(session, image, cluster).measure();
      }
    }
  }

  private void measure() throws Exception {
    Results.Row heap = session.results().row("nnscope's retained heap", name);
    // Once to load what taking a histogram needs.
    nameNode.liveHeapBytes();
    long bare = nameNode.liveHeapBytes();

    SmallFilesAnswer answer = new SmallFilesAnswer(cluster, nameNode);
    double coldSeconds = answer.fromColdAttach();
    Results.Row census = session.results().row("The census", name);
    census(census, "first");
    long pausesBefore = nameNode.gc().getPauseNanos();
    recount();
    census(census, "again");
    census.put("again: GC", (nameNode.gc().getPauseNanos() - pausesBefore) / 1e6, "ms");
    heap.put("at rest", (nameNode.liveHeapBytes() - bare) / MEGABYTE, "MB");
    if (image.filesEach() > 1 && image.directories() > 1) {
      answer.compare(session.results(), name, coldSeconds, TABLE);
    }

    if (image.directories() >= 20_000) {
      nameNode.namespace().setPrefixes(TABLE + "/*/*");
      nameNode.awaitThat(
          "the caps are hit",
          () -> nameNode.agent().isCapHit() && nameNode.agent().getPublishedPrefixes() >= 500);
      atTheCaps(session.results().row("At the caps", name));
      heap.put("at the caps", (nameNode.liveHeapBytes() - bare) / MEGABYTE, "MB");
      nameNode.namespace().setPrefixes("");
    }

    cluster.client(nameNode).setSafeMode(SafeModeAction.LEAVE);
    nameNode.awaitThat(
        "Hadoop has queued the missing blocks",
        () -> !nameNode.logLinesWith("Replication Queue initialization scan").isEmpty());
    underLoad(census);
    census.put("new hot spot named after", hotSpotSeconds(), "s");
  }

  private void recount() {
    AgentMXBean agent = nameNode.agent();
    long asked = System.currentTimeMillis();
    agent.setEnabled(true);
    nameNode.awaitThat(
        "a new census has ended",
        () ->
            agent.getSnapshotMillis() - agent.getLedgerAgeMillis() > asked + agent.getCensusMillis()
                && agent.getState() == AgentState.READY);
  }

  private void census(Results.Row row, String which) {
    row.put(
        which,
        nameNode.prefix("/").getObjects() / 1000.0 / nameNode.agent().getCensusMillis(),
        "M objects/s");
    row.put(which + ": longest slice", nameNode.agent().getLongestCensusSliceNanos() / 1e6, "ms");
  }

  /** How fast a client writes during censuses, beside how fast without. */
  private void underLoad(Results.Row row) throws Exception {
    DistributedFileSystem fs = cluster.client(nameNode);
    try (Background client =
        new Background(1, 0, call -> fs.setTimes(Hdfs.path(TABLE), call, call))) {
      // The first period warms up.
      callsPerSecond(client, () -> rest(3));
      double alone = callsPerSecond(client, () -> rest(3));
      Runnable recounts =
          () -> {
            for (long start = System.nanoTime(); System.nanoTime() - start < 3e9; ) {
              recount();
            }
          };
      row.put("a writer's speed meanwhile", 100 * callsPerSecond(client, recounts) / alone, "%");
    }
  }

  private static double callsPerSecond(Background client, Runnable meanwhile) {
    long start = System.nanoTime();
    int before = client.calls();
    meanwhile.run();
    return (client.calls() - before) * 1e9 / (System.nanoTime() - start);
  }

  /** A leak of 10 objects a second, deep in the tree. */
  private double hotSpotSeconds() throws Exception {
    DistributedFileSystem fs = cluster.client(nameNode);
    String leak = TABLE + "/a=00000/b=00/x/y/z";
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
