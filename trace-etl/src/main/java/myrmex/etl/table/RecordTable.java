package myrmex.etl.table;

import static myrmex.etl.table.Column.Kind.DOUBLE;
import static myrmex.etl.table.Column.Kind.INT;
import static myrmex.etl.table.Column.Kind.LONG;
import static myrmex.etl.table.Column.Kind.TEXT;

import java.io.Closeable;
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A Parquet table whose rows are records. Each component is a column, named in snake case: an int,
 * a long, a double that is stored as null unless it is finite, or a text that is stored as null if
 * it is empty.
 */
public final class RecordTable<R extends Record> {
  /** The name of a column that a component cannot have, such as a keyword of Java. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.RECORD_COMPONENT)
  public @interface Named {
    String value();
  }

  private static final Map<Class<?>, Column.Kind> KINDS =
      Map.of(int.class, INT, long.class, LONG, double.class, DOUBLE, String.class, TEXT);

  private final Table table;
  private final List<Method> accessors;
  private final Constructor<R> constructor;

  public RecordTable(String name, Class<R> type) {
    List<RecordComponent> components = List.of(type.getRecordComponents());
    table = new Table(name, components.stream().map(RecordTable::columnOf).toList());
    accessors = components.stream().map(RecordComponent::getAccessor).toList();
    try {
      constructor =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
    constructor.setAccessible(true);
    accessors.forEach(accessor -> accessor.setAccessible(true));
  }

  private static Column columnOf(RecordComponent component) {
    Column.Kind kind = Objects.requireNonNull(KINDS.get(component.getType()), component.getName());
    Named named = component.getAnnotation(Named.class);
    return new Column(
        named == null
            ? component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT)
            : named.value(),
        kind,
        kind == INT || kind == LONG);
  }

  public String name() {
    return table.name();
  }

  /** Starts the file of this number. */
  public Writer create(Dataset tables, int part) throws IOException {
    return new Writer(new TableWriter(tables.conf(), tables.fileOf(name(), part), table));
  }

  /** Streams the rows. A folder without the table has none. */
  public void scan(Dataset tables, Consumer<R> sink) throws IOException {
    scan(tables, Long.MAX_VALUE, sink);
  }

  /** Streams at most so many of the first rows. */
  public void scan(Dataset tables, long most, Consumer<R> sink) throws IOException {
    Object[] values = new Object[accessors.size()];
    tables.scan(
        table,
        most,
        row -> {
          Arrays.setAll(
              values,
              i ->
                  switch (table.columns().get(i).kind()) {
                    case INT -> (Object) row.getInt(i);
                    case LONG -> (Object) row.getLong(i);
                    case DOUBLE -> (Object) row.getDoubleOrNaN(i);
                    default -> row.getString(i);
                  });
          try {
            sink.accept(constructor.newInstance(values));
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  /** Writes one file. */
  public final class Writer implements Closeable {
    private final TableWriter file;
    private final Row row = new Row(table);

    private Writer(TableWriter file) {
      this.file = file;
    }

    public void write(R record) throws IOException {
      for (int i = 0; i < accessors.size(); i++) {
        try {
          set(i, accessors.get(i).invoke(record));
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(e);
        }
      }
      file.write(row);
    }

    private void set(int column, Object value) {
      if (value instanceof Double number) {
        row.setDoubleOrNull(column, number);
      } else if (value instanceof Number number) {
        row.setLong(column, number.longValue());
      } else {
        row.setText(column, value.toString());
      }
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
