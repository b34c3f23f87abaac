package io.nnscope.jmx;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.nnscope.jmx.figures.HoldHistogram;
import io.nnscope.jmx.figures.HotSpot;
import io.nnscope.jmx.figures.PrefixMXBean;
import io.nnscope.jmx.figures.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Every plain number of the beans in Prometheus's text format. An unknown figure has no series. */
public final class PrometheusText {
  private final StringBuilder text = new StringBuilder();
  private final String nameservice;

  private PrometheusText(String nameservice) {
    this.nameservice = label("nameservice", nameservice);
  }

  public static String of(Source source) {
    Snapshot snapshot = source.snapshot();
    PrometheusText out = new PrometheusText(snapshot.getAgent().getNameservice());
    for (BeanType type : BeanType.values()) {
      out.appendBeans(type, type.figuresIn(snapshot), source);
    }
    out.appendHotSpots(snapshot.getNamespace().getHotSpots());
    out.appendHistograms(snapshot.getHistograms());
    return out.text.toString();
  }

  private void appendBeans(BeanType type, List<?> beans, Source source) {
    List<String> labels =
        beans.stream()
            .map(
                bean ->
                    type == BeanType.PREFIX
                        ? "," + label("path", ((PrefixMXBean) bean).getPath())
                        : "")
            .collect(toList());
    for (Declaration declared : Declaration.in(type.contract)) {
      String metric = declared.metricName(type);
      if (metric == null) {
        continue;
      }
      // Here an unknown figure is absent, so the bean's remark about -1 would mislead.
      header(
          metric,
          declared.figure.counter() ? "counter" : "gauge",
          declared.figure.value().replaceFirst("[;,] -1 .*", ""));
      double perBaseUnit = declared.perBaseUnit();
      boolean mayBeUnknown = declared.figure.value().contains("-1 ");
      for (int i = 0; i < beans.size(); i++) {
        Object value =
            requireNonNull(Declaration.call(declared.method, beans.get(i), source, null));
        double number =
            value instanceof Boolean ? ((Boolean) value ? 1 : 0) : ((Number) value).doubleValue();
        if (number != -1 || !mayBeUnknown) {
          sample(metric, labels.get(i), number / perBaseUnit);
        }
      }
    }
  }

  private void appendHotSpots(List<HotSpot> hotSpots) {
    String metric = "nnscope_hot_spot_objects_per_second";
    header(metric, "gauge", "Net growth of a hot spot that deeper hot spots do not explain");
    for (HotSpot spot : hotSpots) {
      sample(metric, "," + label("path", spot.getPath()), spot.getObjectsPerMinute() / 60);
    }
  }

  private void appendHistograms(List<HoldHistogram> histograms) {
    Set<String> declared = new HashSet<>();
    for (HoldHistogram histogram : histograms) {
      String metric = "nnscope_" + histogram.getMetric() + "_seconds";
      if (declared.add(metric)) {
        header(metric, "histogram", histogram.getHelp());
      }
      String labels = "," + label(histogram.getLabel(), histogram.getLabelValue());
      List<Long> bounds = HoldHistogram.BOUNDS_NANOS;
      for (int i = 0; i <= bounds.size(); i++) {
        String bound = i == bounds.size() ? "+Inf" : Double.toString(bounds.get(i) / 1e9);
        sample(
            metric + "_bucket",
            labels + "," + label("le", bound),
            histogram.getCounts().get(i).doubleValue());
      }
      sample(metric + "_sum", labels, histogram.getSumNanos() / 1e9);
      sample(metric + "_count", labels, histogram.getCounts().get(bounds.size()).doubleValue());
    }
  }

  private void header(String metric, String type, String help) {
    text.append("# HELP ").append(metric).append(' ').append(help).append('\n');
    text.append("# TYPE ").append(metric).append(' ').append(type).append('\n');
  }

  private void sample(String metric, String labels, double value) {
    text.append(metric).append('{').append(nameservice).append(labels).append("} ");
    if (value == (long) value) {
      text.append((long) value);
    } else {
      text.append(value);
    }
    text.append('\n');
  }

  private static String label(String name, String value) {
    return name
        + "=\""
        + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
        + '"';
  }
}
