package io.nut.index.input;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Something that a build reads rows from. */
public interface Input {
  /** What messages call it. */
  String name();

  /** Where it is, for the manifest. */
  URI uri();

  /** Its size as stored; 0 if that is not known. */
  long bytes();

  Slice whole();

  /** Cuts it between rows, into slices of about this size where it can be. */
  List<? extends Slice> split(long sliceBytes, Configuration conf) throws IOException;
}
