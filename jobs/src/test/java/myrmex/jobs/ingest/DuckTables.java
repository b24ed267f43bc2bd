package myrmex.jobs.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import myrmex.jobs.Outcome;

/** The tables of an ingested folder, as views in DuckDB. */
public final class DuckTables implements AutoCloseable {
  private final Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");

  public DuckTables(Path ingested) throws IOException, SQLException {
    try (Statement statement = duckdb.createStatement()) {
      for (Map.Entry<String, JsonNode> table :
          Outcome.summary(ingested).get("tables").properties()) {
        statement.execute(
            "create view %s as from '%s/*.parquet'"
                .formatted(table.getKey(), ingested.resolve(table.getKey())));
      }
    }
  }

  /** Each row of the result, with spaces between its values. */
  public List<String> rows(String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = duckdb.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          values.add(result.getString(i));
        }
        rows.add(String.join(" ", values));
      }
    }
    return rows;
  }

  public double number(String query) throws SQLException {
    return Double.parseDouble(rows(query).get(0));
  }

  @Override
  public void close() throws SQLException {
    duckdb.close();
  }
}
