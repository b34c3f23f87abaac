package io.nnscope.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** How thoroughly to measure, and where the figures go. */
record Session(boolean quick, Results results) {
  /** One measurement in a fresh JVM. */
  interface Trial<T> {
    T run(Variant variant) throws Exception;
  }

  /**
   * Runs the variants in turn, starting each round with another, so that a drift of the machine
   * hits all alike.
   */
  <T> Map<Variant, List<T>> interleave(List<Variant> variants, int rounds, Trial<T> trial)
      throws Exception {
    Map<Variant, List<T>> outcomes = new EnumMap<>(Variant.class);
    for (int round = 0; round < (quick ? 1 : rounds); round++) {
      for (int i = 0; i < variants.size(); i++) {
        Variant variant = variants.get((round + i) % variants.size());
        outcomes.computeIfAbsent(variant, any -> new ArrayList<>()).add(trial.run(variant));
      }
    }
    return outcomes;
  }

  /** Puts each variant's figure in the row, and what nnscope adds. Returns the figures. */
  static <T> Map<Variant, Sample> compare(
      Results.Row row, Map<Variant, List<T>> outcomes, Function<T, Double> figure, String unit) {
    Map<Variant, Sample> samples = new EnumMap<>(Variant.class);
    outcomes.forEach(
        (variant, list) -> samples.put(variant, Sample.of(list.stream().map(figure).toList())));
    samples.forEach((variant, sample) -> row.put(variant.label, sample, unit));
    row.put("nnscope adds", added(samples, Variant.NNSCOPE).percentOf(stock(samples)), "%");
    return samples;
  }

  static Sample stock(Map<Variant, Sample> samples) {
    return requireNonNull(samples.get(Variant.STOCK));
  }

  static Sample added(Map<Variant, Sample> samples, Variant variant) {
    return requireNonNull(samples.get(variant)).minus(stock(samples));
  }
}
