package myrmex.etl;

import java.util.Map;
import java.util.Set;
import myrmex.core.TypedTime;

/**
 * How to read a series CSV whose header or times are not Myrmex's own.
 *
 * @param names for a column of the header, in lower case, the name that it gets
 * @param ignored columns of the header, in lower case, that are not read
 */
public record SeriesOptions(Map<String, String> names, Set<String> ignored, TypedTime.Style times) {
  public static final SeriesOptions NONE =
      new SeriesOptions(Map.of(), Set.of(), TypedTime.Style.AUTO);
}
