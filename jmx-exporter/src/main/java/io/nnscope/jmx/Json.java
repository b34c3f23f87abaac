package io.nnscope.jmx;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import io.nnscope.jmx.figures.Snapshot;
import org.jspecify.annotations.Nullable;

/** Figures to and from JSON. A field is named as its getter, with a lower-case first letter. */
public final class Json {
  private static final Gson GSON =
      new GsonBuilder().registerTypeAdapterFactory(new GeneratedClasses()).create();

  private Json() {}

  public static String write(Object figures) {
    return GSON.toJson(figures);
  }

  /**
   * @throws IllegalArgumentException if the text is no JSON of that type
   */
  public static <T> T read(String json, Class<T> type) {
    try {
      T value = GSON.fromJson(json, type);
      if (value == null) {
        throw new IllegalArgumentException("no JSON value");
      }
      return value;
    } catch (JsonParseException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** Maps each figures interface to the class that Immutables generated for it. */
  private static final class GeneratedClasses implements TypeAdapterFactory {
    @Override
    public <T> @Nullable TypeAdapter<T> create(
        Gson gson, com.google.gson.reflect.TypeToken<T> token) {
      Class<?> type = token.getRawType();
      if (!type.isInterface() || !Snapshot.class.getPackage().equals(type.getPackage())) {
        return null;
      }
      try {
        Class<?> generated =
            Class.forName(type.getPackage().getName() + ".Immutable" + type.getSimpleName());
        @SuppressWarnings("unchecked") // The generated class implements T.
        TypeAdapter<T> adapter = (TypeAdapter<T>) gson.getAdapter(generated);
        return adapter;
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
