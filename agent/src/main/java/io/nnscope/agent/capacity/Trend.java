package io.nnscope.agent.capacity;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.DoubleStream;

/**
 * Net growth from hourly counts. Each hour is compared with the same hour a day before, which
 * cancels the daily cycle, and differences far from the others are left out as one-off changes.
 */
final class Trend {
  private static final int WINDOW_HOURS = 28 * 24;

  /** A one-off change spoils 24 differences, which must be fewer than half. */
  private static final int MIN_DIFFERENCES = 49;

  private static final double MIN_RELATIVE_ERROR = 0.05;

  static final Trend TOO_EARLY = new Trend(false, 0, 0, 0);

  final boolean known;
  final double perDay;
  final double error;

  /** How far the daily cycle will lift the count above its present level. */
  final double riseToPeak;

  private Trend(boolean known, double perDay, double error, double riseToPeak) {
    this.known = known;
    this.perDay = perDay;
    this.error = error;
    this.riseToPeak = riseToPeak;
  }

  /**
   * @param now the hour under way, whose count is not final
   */
  static Trend of(NavigableMap<Long, Long> objectsByHour, long now) {
    double[] differences =
        objectsByHour.subMap(now - WINDOW_HOURS, now).entrySet().stream()
            .filter(hour -> objectsByHour.containsKey(hour.getKey() - 24))
            .mapToDouble(
                hour ->
                    (double)
                        (hour.getValue() - requireNonNull(objectsByHour.get(hour.getKey() - 24))))
            .toArray();
    if (differences.length < MIN_DIFFERENCES) {
      return TOO_EARLY;
    }
    double median = median(differences);
    // Wide enough for an idle weekend, which is part of the trend.
    double band =
        Math.max(
            1.5 * Math.abs(median),
            6 * median(DoubleStream.of(differences).map(d -> Math.abs(d - median)).toArray()));
    double[] usual =
        DoubleStream.of(differences).filter(d -> Math.abs(d - median) <= band).toArray();
    double mean = DoubleStream.of(usual).average().orElse(0);
    double variance = DoubleStream.of(usual).map(d -> (d - mean) * (d - mean)).average().orElse(0);
    double error =
        Math.max(
            MIN_RELATIVE_ERROR * Math.abs(mean), 2 * Math.sqrt(variance / (usual.length / 24.0)));
    return new Trend(
        true, mean, error, riseToPeak(objectsByHour.subMap(now - 24, true, now, true), mean));
  }

  /** Growth that is small beside its own scatter is none. */
  boolean isGrowing() {
    return known && perDay >= 1 && perDay > error / 2;
  }

  private static double riseToPeak(NavigableMap<Long, Long> lastDay, double perDay) {
    double rise = 0;
    for (Map.Entry<Long, Long> hour : lastDay.entrySet()) {
      rise =
          Math.max(
              rise,
              hour.getValue()
                  - lastDay.firstEntry().getValue()
                  - perDay * (hour.getKey() - lastDay.firstKey()) / 24);
    }
    return rise;
  }

  private static double median(double[] values) {
    return DoubleStream.of(values).sorted().toArray()[values.length / 2];
  }
}
