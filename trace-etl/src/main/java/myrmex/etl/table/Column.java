package myrmex.etl.table;

import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** One column of a stored table. */
public record Column(String name, Kind kind, boolean required) {
  /** What a column holds. */
  public enum Kind {
    INT,
    LONG,
    DOUBLE,
    BOOLEAN,
    TEXT
  }

  public static Column required(String name, Kind kind) {
    return new Column(name, kind, true);
  }

  public static Column optional(String name, Kind kind) {
    return new Column(name, kind, false);
  }

  PrimitiveType parquetType() {
    Repetition repetition = required ? Repetition.REQUIRED : Repetition.OPTIONAL;
    Types.PrimitiveBuilder<PrimitiveType> type =
        switch (kind) {
          case INT -> Types.primitive(PrimitiveTypeName.INT32, repetition);
          case LONG -> Types.primitive(PrimitiveTypeName.INT64, repetition);
          case DOUBLE -> Types.primitive(PrimitiveTypeName.DOUBLE, repetition);
          case BOOLEAN -> Types.primitive(PrimitiveTypeName.BOOLEAN, repetition);
          case TEXT ->
              Types.primitive(PrimitiveTypeName.BINARY, repetition)
                  .as(LogicalTypeAnnotation.stringType());
        };
    // Parquet's default for doubles is the IEEE 754 order, whose statistics most readers ignore.
    return type.columnOrder(ColumnOrder.typeDefined()).named(name);
  }
}
