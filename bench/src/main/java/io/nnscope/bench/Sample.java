package io.nnscope.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.openjdk.jmh.util.ListStatistics;

/**
 * A figure with the half-width of its 95% confidence interval, which is NaN if it was measured only
 * once or twice.
 */
record Sample(double mean, double error) {
  static Sample of(List<Double> values) {
    ListStatistics statistics = new ListStatistics();
    values.forEach(statistics::addValue);
    return new Sample(statistics.getMean(), statistics.getMeanErrorAt(0.95));
  }

  static Sample once(double value) {
    return new Sample(value, Double.NaN);
  }

  Sample times(double factor) {
    return new Sample(mean * factor, error * factor);
  }

  Sample minus(Sample other) {
    return new Sample(mean - other.mean, Math.hypot(error, other.error));
  }

  Sample percentOf(Sample whole) {
    return new Sample(
            mean / whole.mean, Math.hypot(error, mean / whole.mean * whole.error) / whole.mean)
        .times(100);
  }

  @Override
  public String toString() {
    return rounded(mean, 3) + (Double.isNaN(error) ? "" : " ± " + rounded(error, 2));
  }

  private static String rounded(double value, int digits) {
    return Math.abs(value) < 0.0005
        ? "0"
        : new BigDecimal(value, new MathContext(digits)).stripTrailingZeros().toPlainString();
  }
}
