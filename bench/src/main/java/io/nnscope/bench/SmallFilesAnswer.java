package io.nnscope.bench;

import io.nnscope.testbed.Checkout;
import io.nnscope.testbed.Cluster;
import io.nnscope.testbed.Daemon;
import io.nnscope.testbed.NameNodeProcess;
import io.nnscope.testbed.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Three ways to learn which directories hold the most small files. */
final class SmallFilesAnswer {
  private static final Pattern PEAK_MEMORY = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  private final Cluster cluster;
  private final NameNodeProcess nameNode;

  SmallFilesAnswer(Cluster cluster, NameNodeProcess nameNode) {
    this.cluster = cluster;
    this.nameNode = nameNode;
  }

  /** Seconds from typing {@code nnscope attach} to the answer. */
  double fromColdAttach() throws Exception {
    long start = System.nanoTime();
    Run.of(Checkout.nnscope("attach", Long.toString(nameNode.pid())), Map.of()).output();
    nameNode.awaitReady();
    ask();
    return (System.nanoTime() - start) / 1e9;
  }

  /** Hadoop's tools are timed without the sorting that their output still needs. */
  void compare(Results results, String name, double coldSeconds, String table) throws Exception {
    Results.Row row = results.row("Which directories hold the most small files?", name);
    List<Double> seconds = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      long start = System.nanoTime();
      ask();
      seconds.add((System.nanoTime() - start) / 1e9);
    }
    Sample warm = Sample.of(seconds);
    row.put("nnscope, cold", coldSeconds, "s");
    row.put("afterwards", warm.times(1000), "ms");

    Path image;
    try (Stream<Path> files = Files.list(cluster.nameDirectory(0).resolve("current"))) {
      image =
          files
              .filter(file -> file.getFileName().toString().matches("fsimage_\\d+"))
              .max(Comparator.naturalOrder())
              .orElseThrow();
    }
    double oiv =
        time(
            row,
            "oiv",
            "org.apache.hadoop.hdfs.tools.offlineImageViewer.OfflineImageViewerPB",
            "-p",
            "Delimited",
            "-i",
            image.toString(),
            "-o",
            cluster.home.resolve("image.tsv").toString());
    // One client for all directories, which is kinder than a loop that starts a JVM for each.
    time(row, "dfs -count", "org.apache.hadoop.fs.FsShell", "-count", table + "/*/*");
    row.put("oiv ÷ cold", oiv / coldSeconds, "×");
    row.put("oiv ÷ afterwards", oiv / warm.mean(), "×");
  }

  private void ask() {
    LiveNameNode.check(
        !nameNode.namespace().getMostSmallFiles().isEmpty(), "nnscope has no answer");
  }

  private double time(Results.Row row, String tool, String mainClass, String... arguments)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Daemon process =
        cluster.start("tool", List.of("-Xmx6g", "-Dtestbed.log=ERROR"), mainClass, arguments);
    long peakKilobytes = 0;
    for (; process.isAlive(); Thread.sleep(50)) {
      peakKilobytes = Math.max(peakKilobytes, peakKilobytes(process.pid()));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    LiveNameNode.check(process.exitCode() == 0, tool + " failed");
    row.put(tool, seconds, "s");
    row.put(tool + ": memory", peakKilobytes * 1024 / 1e6, "MB");
    return seconds;
  }

  /** 0 once the process has ended, and where there is no /proc. */
  private static long peakKilobytes(long pid) {
    try {
      Matcher peak = PEAK_MEMORY.matcher(Files.readString(Path.of("/proc/" + pid + "/status")));
      return peak.find() ? Long.parseLong(peak.group(1)) : 0;
    } catch (IOException gone) {
      return 0;
    }
  }
}
