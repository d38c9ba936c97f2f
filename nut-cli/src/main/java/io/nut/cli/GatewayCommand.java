package io.nut.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.HostAndPort;
import io.nut.core.config.GatewayConfig;
import io.nut.core.config.NutConfig;
import io.nut.gateway.Gateway;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "gateway", description = "Run one HTTP gateway in the foreground.")
final class GatewayCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Option(names = "--port", description = "The port to listen on, in place of the configuration's.")
  private @Nullable Integer port;

  @Override
  public Integer call() {
    NutConfig config = main.config();
    GatewayConfig file = config.gateway();
    GatewayConfig gateway = file.withPort(requireNonNullElse(port, file.port()));
    try (Interruption signal = Interruption.onShutdown();
        Gateway running = new Gateway(config.zookeeper(), gateway)) {
      main.terminal()
          .say(
              "The gateway listens on http://"
                  + HostAndPort.fromParts(gateway.host(), running.port()));
      signal.await();
    }
    return 0;
  }
}
