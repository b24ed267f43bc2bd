package myrmex.core;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The VMs that tasks are scheduled on, numbered from 0 in the order of their types. */
public final class Fleet implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final int MOST_VMS = 100_000;

  private static final List<String> REQUIRED = List.of("count", "speed", "cpu", "memory", "price");
  private static final double SLOWEST = 1e-9;
  private static final double FASTEST = 1e9;
  private static final double BYTES_IN_A_GIGABIT = 125e6;

  /** In Gbit/s. A larger number is surely in another unit. */
  private static final double HIGHEST_BANDWIDTH = 1e5;

  /**
   * The series that is the other load on a row's VMs.
   *
   * @param full the value of the series at which a VM has nothing left; NaN if the row does not say
   */
  public record Background(String series, double full) implements Serializable {}

  private final List<VmType> types;
  private final Map<Integer, Background> backgrounds;
  private final List<String> ignoredColumns;
  private final double[] freeShareOfVm;
  private final List<VmType> typeOfVm = new ArrayList<>();
  private final List<String> nameOfVm = new ArrayList<>();

  public Fleet(List<VmType> types) {
    this(types, Map.of(), List.of(), row -> 1);
  }

  private Fleet(
      List<VmType> types,
      Map<Integer, Background> backgrounds,
      List<String> ignoredColumns,
      IntToDoubleFunction freeShare) {
    long vms = types.stream().mapToLong(VmType::count).sum();
    if (vms < 1 || vms > MOST_VMS) {
      throw new BadInputException(
          "the fleet has %d VMs; it needs from 1 to %d.".formatted(vms, MOST_VMS));
    }
    this.types = List.copyOf(types);
    this.backgrounds = backgrounds;
    this.ignoredColumns = ignoredColumns;
    this.freeShareOfVm =
        IntStream.range(0, types.size())
            .boxed()
            .flatMapToDouble(
                row ->
                    DoubleStream.generate(() -> freeShare.applyAsDouble(row))
                        .limit(types.get(row).count()))
            .toArray();
    Map<String, Integer> named = new HashMap<>();
    for (VmType type : types) {
      for (int i = 0; i < type.count(); i++) {
        typeOfVm.add(type);
        nameOfVm.add(type.name() + "-" + (named.merge(type.name(), 1, Integer::sum) - 1));
      }
    }
  }

  /**
   * Reads a fleet's CSV: {@code type,count,speed,cpu,memory,price,rack}, where type and rack are
   * optional, as are {@code bandwidth} in Gbit/s, {@code background} and {@code background_full}.
   *
   * @param file how messages name the input
   */
  public static Fleet read(InputStream in, String file) throws IOException {
    List<VmType> types = new ArrayList<>();
    Map<Integer, Background> backgrounds = new TreeMap<>();
    List<String> ignored;
    int vms = 0;
    try (TextTable table = TextTable.open(in, file, REQUIRED)) {
      String fullColumn =
          table.columns().stream()
              .filter(name -> name.matches("background[\\W_]*full"))
              .findFirst()
              .orElse("background_full");
      List<String> known = new ArrayList<>(REQUIRED);
      known.addAll(List.of("type", "name", "rack", "bandwidth", "background", fullColumn));
      refuseOtherBandwidth(table);
      ignored = UnknownColumns.of(table, known);
      for (TextTable.Row row; (row = table.next()) != null; ) {
        VmType type = vmType(row, "vm" + (types.size() + 1));
        vms += type.count();
        if (vms > MOST_VMS) {
          throw row.fault("the fleet passes the limit of %d VMs here.".formatted(MOST_VMS));
        }
        background(row, fullColumn)
            .ifPresent(background -> backgrounds.put(types.size(), background));
        types.add(type);
      }
    }
    if (types.isEmpty()) {
      throw new BadInputException(file + " has a header but no VM types; add a row for each type.");
    }
    return new Fleet(types, Collections.unmodifiableMap(backgrounds), ignored, row -> 1);
  }

  private static void refuseOtherBandwidth(TextTable table) {
    for (String column : table.columns()) {
      if (!table.columns().contains("bandwidth")
          && column.matches(
              "(network[ _-]?)?bandwidth.*|(net(work)?[^a-z]*)?([mg]bps|[mg]bit/s)\\W?|bw")) {
        throw table.headerFault(
            "the column %s would be ignored. Name it bandwidth and give Gbit/s if that is meant, and otherwise something less like it."
                .formatted(BadInputException.quote(column)));
      }
    }
  }

  private static double bytesPerSecond(TextTable.Row row) {
    if (row.text("bandwidth").isEmpty()) {
      return VmType.USUAL_BYTES_PER_SECOND;
    }
    double gigabits = row.number("bandwidth");
    if (gigabits < SLOWEST || gigabits > HIGHEST_BANDWIDTH) {
      throw row.outOfRange("bandwidth", "in Gbit/s, from 1e-9 to 100000");
    }
    return gigabits * BYTES_IN_A_GIGABIT;
  }

  private static Optional<Background> background(TextTable.Row row, String fullColumn) {
    return row.text("background")
        .map(
            series -> {
              double full = row.text(fullColumn).isEmpty() ? Double.NaN : row.number(fullColumn);
              if (full <= 0) {
                throw row.outOfRange(fullColumn, "above 0");
              }
              return new Background(series, full);
            });
  }

  /** Those columns of its file that mean nothing to a fleet. */
  public List<String> ignoredColumns() {
    return ignoredColumns;
  }

  /** Of the rows that name one, by their place in {@link #types()}. */
  public Map<Integer, Background> backgrounds() {
    return backgrounds;
  }

  /**
   * The same VMs, of whose time the tasks get only a share: for each row, above 0 and at most 1.
   */
  public Fleet slowed(IntToDoubleFunction freeShare) {
    Fleet slowed = new Fleet(types, backgrounds, ignoredColumns, freeShare);
    if (!Arrays.stream(slowed.freeShareOfVm).allMatch(share -> share > 0 && share <= 1)) {
      throw new IllegalArgumentException("a free share must be above 0 and at most 1");
    }
    return slowed;
  }

  /** The share of a VM's time that its tasks get. Each of them takes its usual time over this. */
  public double freeShare(int vm) {
    return freeShareOfVm[vm];
  }

  private static VmType vmType(TextTable.Row row, String unnamed) {
    String name = row.text("type").or(() -> row.text("name")).orElse(unnamed);
    row.requireNotATotal(name);
    double count = row.number("count");
    if (count < 1 || count != Math.rint(count)) {
      throw row.outOfRange("count", count < 1 ? "at least 1" : "a whole number");
    }
    if (TypedNumber.mayGroupThousands(row.text("count").orElseThrow(), '.')) {
      throw row.outOfRange("count", "written without a point, which may mark thousands");
    }
    double speed = row.number("speed");
    if (speed < SLOWEST || speed > FASTEST) {
      throw row.outOfRange("speed", speed <= 0 ? "above 0" : "from 1e-9 to 1e9");
    }
    return new VmType(
        name,
        (int) Math.min(count, MOST_VMS + 1),
        speed,
        row.notNegative("cpu"),
        row.notNegative("memory"),
        row.notNegative("price"),
        row.text("rack").orElse(null),
        bytesPerSecond(row));
  }

  public List<VmType> types() {
    return types;
  }

  /** How many VMs there are. */
  public int size() {
    return typeOfVm.size();
  }

  public VmType typeOf(int vm) {
    return typeOfVm.get(vm);
  }

  /** The type's name and a number from 0 within that name, such as {@code large-3}. */
  public String nameOf(int vm) {
    return nameOfVm.get(vm);
  }
}
