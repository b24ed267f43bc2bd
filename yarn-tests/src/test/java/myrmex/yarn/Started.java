package myrmex.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A process whose output goes to files in its folder. */
record Started(Process process, Path folder) {
  private static final Duration HUNG_AFTER = Duration.ofMinutes(15);

  static Started in(Path folder, ProcessBuilder builder) throws IOException {
    return new Started(
        builder
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start(),
        folder);
  }

  /** Waits until something holds, which it must before the process ends. */
  Started awaitThat(Callable<Boolean> condition) throws Exception {
    Instant limit = Instant.now().plus(HUNG_AFTER);
    while (!condition.call()) {
      assertThat(process.isAlive() && Instant.now().isBefore(limit)).as(err()).isTrue();
      Thread.sleep(20);
    }
    return this;
  }

  Started awaitProgress(String text) throws Exception {
    return awaitThat(() -> err().contains(text));
  }

  /** As a power cut would, and only this process. */
  void kill() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  /** With SIGTERM, which Java handles as it does Ctrl-C, and only this process. */
  Command.Result terminate() throws IOException, InterruptedException {
    process.destroy();
    return await();
  }

  Command.Result await() throws IOException, InterruptedException {
    try {
      assertThat(process.waitFor(HUNG_AFTER.toMinutes(), TimeUnit.MINUTES))
          .as("it hangs; see %s", folder)
          .isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Command.Result(process.exitValue(), Files.readString(folder.resolve("out")), err());
  }

  private String err() throws IOException {
    return new String(Files.readAllBytes(folder.resolve("err")), UTF_8);
  }
}
