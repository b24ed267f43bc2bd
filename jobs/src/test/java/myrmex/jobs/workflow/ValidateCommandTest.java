package myrmex.jobs.workflow;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidateCommandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "workflow.xml|${nameNode}/inner",
        "workflow.xml|/inner",
        "workflow.xml|${nameNode}/${fs:exists(concat(nameNode, '/a')) or fs:isDir('/b')}",
        "coordinator.xml|${nameNode}/inner"
      })
  void aLocalFolderIsValidatedWithoutAConnection(String file, String path, @TempDir Path app)
      throws IOException {
    String xml =
        file.equals("workflow.xml")
            ? """
              <workflow-app xmlns='uri:oozie:workflow:1.0' name='w'><start to='a'/>
              <action name='a'><sub-workflow><app-path>%s</app-path></sub-workflow>
              <ok to='end'/><error to='end'/></action><end name='end'/></workflow-app>"""
            : """
              <coordinator-app xmlns='uri:oozie:coordinator:0.5' name='c' frequency='60'
              start='2026-03-01T06:00Z' end='2026-03-04T06:00Z' timezone='UTC'>
              <action><workflow><app-path>%s</app-path></workflow></action></coordinator-app>""";
    Files.writeString(app.resolve(file), xml.replace("%s", path));
    try (ServerSocketChannel nameNode = ServerSocketChannel.open()) {
      nameNode.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      nameNode.configureBlocking(false);
      String uri = "hdfs://localhost:" + nameNode.socket().getLocalPort();
      Files.writeString(app.resolve("job.properties"), "nameNode=" + uri);

      Outcome outcome =
          myrmex(
              "workflow",
              "validate",
              "--app",
              app.toUri(),
              "-Dfs.defaultFS=" + uri,
              "-Dipc.client.rpc-timeout.ms=1000");

      assertThat(nameNode.accept()).isNull();
      outcome.assertSucceeded();
      assertThat(outcome.err()).contains("was not checked");
    }
  }
}
