package io.nnscope.jmx.figures;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares a published figure or operation. Its unit is in its name. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Figure {
  /** The description that JConsole, Prometheus and the reference page show. */
  String value();

  /** Whether the figure only grows. */
  boolean counter() default false;

  /** Whether a plain number also becomes a Prometheus series. */
  boolean scraped() default true;
}
