/**
 * An index's state in ZooKeeper, and the rules by which it changes. Nothing here relies on a lock
 * for safety: every change is one versioned write, and a job may make one only while the state
 * still lists that job.
 */
@NullMarked
package io.nut.index.state;

import org.jspecify.annotations.NullMarked;
