package io.nnscope.jmx;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import io.nnscope.jmx.figures.Snapshot;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Figures to and from JSON. A field is named as its getter, with a lower-case first letter. */
public final class Json {
  private static final Gson GSON =
      new GsonBuilder().registerTypeAdapterFactory(new GeneratedClasses()).create();

  private Json() {}

  public static String write(Object figures) {
    return Proxy.isProxyClass(figures.getClass())
        ? GSON.toJson(figures, figures.getClass().getInterfaces()[0])
        : GSON.toJson(figures);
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
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> token) {
      Class<?> type = token.getRawType();
      if (!type.isInterface() || !Snapshot.class.getPackage().equals(type.getPackage())) {
        return null;
      }
      try {
        Class<?> generated =
            Class.forName(type.getPackage().getName() + ".Immutable" + type.getSimpleName());
        @SuppressWarnings("unchecked") // The generated class implements T.
        TypeAdapter<T> adapter = (TypeAdapter<T>) gson.getAdapter(generated);
        Method copyOf = generated.getMethod("copyOf", type);
        return new TypeAdapter<T>() {
          @Override
          public void write(JsonWriter out, T figures) throws IOException {
            try {
              // What came over JMX is a proxy, which has no fields.
              @SuppressWarnings("unchecked")
              T copy = (T) copyOf.invoke(null, figures);
              adapter.write(out, copy);
            } catch (ReflectiveOperationException e) {
              throw new IllegalStateException(e);
            }
          }

          @Override
          public T read(JsonReader in) throws IOException {
            return adapter.read(in);
          }
        };
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
