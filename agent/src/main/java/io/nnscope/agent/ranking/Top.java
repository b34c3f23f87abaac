package io.nnscope.agent.ranking;

import static java.util.stream.Collectors.toList;

import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;

/** The items with the highest positive scores, in bounded space. Each is scored once. */
public final class Top<T> {
  private final int count;
  private final PriorityQueue<Map.Entry<Double, T>> best =
      new PriorityQueue<>(Map.Entry.comparingByKey());
  private double floor;

  public Top(int count) {
    this.count = count;
  }

  /** Best first. */
  public static <T> List<T> of(Iterable<T> items, int count, ToDoubleFunction<T> score) {
    Top<T> top = new Top<>(count);
    for (T item : items) {
      top.offer(item, score.applyAsDouble(item));
    }
    return top.list();
  }

  public void clear() {
    best.clear();
    floor = 0;
  }

  public boolean wants(double score) {
    return score > floor;
  }

  public void offer(T item, double score) {
    if (wants(score)) {
      best.add(new AbstractMap.SimpleImmutableEntry<>(score, item));
      if (best.size() > count) {
        floor = best.remove().getKey();
      }
    }
  }

  /** Best first. */
  public List<T> list() {
    return best.stream()
        .sorted(Map.Entry.<Double, T>comparingByKey().reversed())
        .map(Map.Entry::getValue)
        .collect(toList());
  }
}
