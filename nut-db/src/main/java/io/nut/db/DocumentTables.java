package io.nut.db;

import io.nut.core.NutException;
import io.nut.core.cluster.GenerationId;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/** Creates and drops the tables of generations. Calls block. */
public final class DocumentTables implements AutoCloseable {
  private final Connection connection;

  public DocumentTables(Configuration settings) {
    Configuration conf = new Configuration(settings);
    // HBase's defaults would retry for 20 minutes before saying that it is down.
    conf.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, 9);
    conf.setInt(HConstants.HBASE_CLIENT_PAUSE, 50);
    try {
      this.connection = ConnectionFactory.createConnection(conf);
    } catch (IOException e) {
      throw NutException.unavailable("cannot reach HBase", e);
    }
  }

  /** One region for each bucket. */
  public void create(GenerationId generation, int buckets) {
    TableDescriptor table =
        TableDescriptorBuilder.newBuilder(DocumentTable.name(generation))
            .setColumnFamily(DocumentTable.family())
            .build();
    byte[][] splits =
        IntStream.range(1, buckets)
            .mapToObj(bucket -> DocumentTable.rowKey(bucket, HConstants.EMPTY_BYTE_ARRAY))
            .toArray(byte[][]::new);
    try (Admin admin = connection.getAdmin()) {
      if (splits.length == 0) {
        admin.createTable(table);
      } else {
        admin.createTable(table, splits);
      }
    } catch (IOException e) {
      throw NutException.unavailable("cannot create the documents table in HBase", e);
    }
  }

  /** The generations of an index that have a table. */
  public List<GenerationId> list(UUID index) {
    try (Admin admin = connection.getAdmin()) {
      return Arrays.stream(admin.listTableNames(Pattern.compile(".*_" + index + "_\\d+")))
          .map(table ->
              new GenerationId(
                  index, Long.parseLong(table.getNameAsString().replaceFirst(".*_", ""))))
          .toList();
    } catch (IOException e) {
      throw NutException.unavailable("cannot list the tables in HBase", e);
    }
  }

  /** Does nothing if the table is not there. */
  public void drop(GenerationId generation) {
    TableName table = DocumentTable.name(generation);
    try (Admin admin = connection.getAdmin()) {
      if (admin.tableExists(table)) {
        if (admin.isTableEnabled(table)) {
          admin.disableTable(table);
        }
        admin.deleteTable(table);
      }
    } catch (IOException e) {
      throw NutException.unavailable("cannot drop the HBase table " + table, e);
    }
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
