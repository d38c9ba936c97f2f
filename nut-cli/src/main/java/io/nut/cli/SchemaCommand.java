package io.nut.cli;

import io.nut.core.cluster.ClusterState;
import io.nut.core.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "schema", description = "Print an index's schema, as build --schema takes it.")
final class SchemaCommand extends IndexCommand {
  @Option(names = "--staged", description = "That of the unpublished generation.")
  private boolean staged;

  @Override
  public Integer call() {
    ClusterState state = new ClusterState(new TreeMap<>(Map.of(index, readState())), List.of());
    Schema schema = (staged ? state.staged(index) : state.current(index)).schema();
    return report(schema, schema.toYaml().stripTrailing());
  }
}
