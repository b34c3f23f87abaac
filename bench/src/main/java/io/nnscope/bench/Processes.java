package io.nnscope.bench;

import static io.nnscope.bench.Session.added;
import static io.nnscope.bench.Session.compare;

import io.nnscope.testbed.Checkout;
import io.nnscope.testbed.Cluster;
import io.nnscope.testbed.Daemon;
import io.nnscope.testbed.NameNodeProcess;
import io.nnscope.testbed.Platform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.server.namenode.EditLogFileOutputStream;
import org.apache.hadoop.hdfs.server.namenode.NNThroughputBenchmark;

/**
 * Whole processes beside each other: Hadoop's throughput benchmark, a standby's replay, and
 * start-up.
 */
final class Processes {
  private static final String TABLE = "Whole processes";
  private static final int ROUNDS = 4;

  private final Session session;
  private final int files;

  Processes(Session session) {
    this.session = session;
    this.files = session.quick() ? 30_000 : 150_000;
  }

  /** Hadoop's benchmark with its NameNode in the same JVM, and no wait for the disk. */
  public static final class Throughput {
    private Throughput() {}

    public static void main(String[] arguments) throws Exception {
      EditLogFileOutputStream.setShouldSkipFsyncForTesting(true);
      NNThroughputBenchmark.main(arguments);
      System.exit(0);
    }
  }

  void run() throws Exception {
    throughput();
    replay();
    startUp();
  }

  private void throughput() throws Exception {
    try (Cluster cluster = new Cluster()) {
      cluster
          .addToClassPath(Checkout.ROOT.resolve("bench/target/classes"))
          .set("dfs.namenode.edits.noeditlogchannelflush", false)
          .set("dfs.namenode.name.dir", cluster.nameDirectory(0).toUri());
      Path logging =
          Files.writeString(
              cluster.home.resolve("quiet.properties"),
              """
              log4j.rootLogger=OFF,out
              log4j.appender.out=org.apache.log4j.ConsoleAppender
              log4j.appender.out.layout=org.apache.log4j.SimpleLayout
              log4j.logger.%s=INFO
              log4j.logger.nnscope=INFO
              """
                  .formatted(NNThroughputBenchmark.class.getName()));
      compare(
          session.results().row(TABLE, "NNThroughputBenchmark, create and close"),
          session.interleave(
              Variant.ALL,
              ROUNDS,
              variant -> {
                FileUtil.fullyDelete(cluster.nameDirectory(0).toFile());
                variant.configure(cluster).format();
                List<String> options = new ArrayList<>(List.of(variant.jvmOptions()));
                options.add("-Dlog4j.configuration=" + logging.toUri());
                String log =
                    cluster
                        .run(
                            options,
                            Throughput.class.getName(),
                            "-fs",
                            "file:///",
                            "-op",
                            "create",
                            "-threads",
                            "2",
                            "-files",
                            "" + files,
                            "-filesPerDir",
                            "100",
                            "-close",
                            "-keepResults")
                        .output();
                LiveNameNode.check(
                    log.contains("started: beans under nnscope") == (variant == Variant.NNSCOPE),
                    "the wrong variant ran:\n" + log);
                return 1e6 / number(log, "Ops per sec: ([\\d.E]+)");
              }),
          micros -> micros,
          "µs a file");
    }
  }

  /** On a standby, since a NameNode's start-up edits are loaded before any hook is in place. */
  private void replay() throws Exception {
    try (LiveNameNode source = new LiveNameNode(Map.of())) {
      FileWriter writer = new FileWriter(source, source.calls);
      for (int file = 0; file < 2 * files; file++) {
        writer.write(
            "/warehouse/db/table" + file / 10_000 + "/day=" + file / 100 + "/part-" + file);
        if (file == files) {
          source.calls.rollEditLog();
        }
      }
      source.calls.rollEditLog();
      List<Path> segments;
      try (Stream<Path> all = Files.list(source.cluster.nameDirectory(0).resolve("current"))) {
        segments =
            all.filter(file -> file.getFileName().toString().matches("edits_\\d+-\\d+"))
                .sorted()
                .toList();
      }
      compare(
          session.results().row(TABLE, "a standby's edit replay"),
          session.interleave(Variant.ALL, ROUNDS, variant -> replay(variant, segments)),
          nanos -> nanos,
          "ns an edit");
    }
  }

  /** The first segment warms the JVM up, and the last is timed. */
  private static double replay(Variant variant, List<Path> segments) throws Exception {
    try (Cluster cluster = variant.configure(new Cluster(Platform.DEFAULT, 2))) {
      NameNodeProcess standby = cluster.startNameNode(0, variant.jvmOptions());
      String line = "";
      for (Path segment : segments) {
        // Hadoop logs a load's time at most every five seconds.
        Thread.sleep(line.isEmpty() ? 0 : 5000);
        Path staged = Files.copy(segment, cluster.home.resolve("staged"));
        Files.move(staged, cluster.home.resolve("shared/current").resolve(segment.getFileName()));
        standby.awaitThat("the edits are loaded", () -> loadLine(standby, segment).isPresent());
        line = loadLine(standby, segment).orElseThrow();
      }
      return number(line, "total load time ([\\d.E]+)")
          * 1e6
          / number(line, "total edits ([\\d.E]+)");
    }
  }

  private static Optional<String> loadLine(Daemon standby, Path segment) {
    return standby.logLinesWith("total load time").stream()
        .filter(line -> line.contains(segment.getFileName().toString()))
        .findFirst();
  }

  private void startUp() throws Exception {
    try (Cluster cluster = new Cluster()) {
      cluster.format();
      startUp(
          "a NameNode's start",
          ROUNDS,
          variant -> {
            long start = System.nanoTime();
            NameNodeProcess nameNode = cluster.startNameNode(0, variant.jvmOptions());
            double millis = (System.nanoTime() - start) / 1e6;
            nameNode.kill();
            return millis;
          });
      cluster.startNameNode(0);
      startUp(
          "hdfs dfs -ls, with the flag by mistake",
          3 * ROUNDS,
          variant -> {
            long start = System.nanoTime();
            cluster
                .run(List.of(variant.jvmOptions()), "org.apache.hadoop.fs.FsShell", "-ls", "/")
                .output();
            return (System.nanoTime() - start) / 1e6;
          });
    }
  }

  private void startUp(String name, int rounds, Session.Trial<Double> trial) throws Exception {
    Results.Row row = session.results().row("Start-up", name);
    row.put(
        "added",
        added(
            compare(row, session.interleave(Variant.PAIR, rounds, trial), millis -> millis, "ms"),
            Variant.NNSCOPE),
        "ms");
  }

  private static double number(String text, String pattern) {
    Matcher found = Pattern.compile(pattern).matcher(text);
    LiveNameNode.check(found.find(), "no \"" + pattern + "\" in:\n" + text);
    return Double.parseDouble(found.group(1));
  }
}
