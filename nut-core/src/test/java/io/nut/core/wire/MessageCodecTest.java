package io.nut.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.CorruptedFrameException;
import io.nut.core.ErrorCode;
import io.nut.core.cluster.GenerationId;
import io.nut.core.document.Value;
import io.nut.core.query.Query;
import io.nut.core.query.WeightedField;
import io.nut.core.search.Answer;
import io.nut.core.search.Counts;
import io.nut.core.search.FacetRequest;
import io.nut.core.search.Findings;
import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import io.nut.core.search.ShardRequest;
import io.nut.core.search.SortKey;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MessageCodecTest {
  private static final Match MATCH =
      new Match(
          "東京/7", 3, Arrays.asList(new Value.Numeric(Long.MIN_VALUE), null, new Value.Text("")));
  private static final Message SEARCH =
      new Message.Search(
          7,
          new ShardRequest(
              new GenerationId(new UUID(-1, 2), 3),
              4,
              List.of(0, 10),
              new Selection(
                  new Query.Words(
                      List.of(new WeightedField("t", 2)), "a b", Set.of(Query.Mode.ALL_WORDS)),
                  List.of(new Query.NumericRange("n", -1, 1)),
                  SortKey.RELEVANCE,
                  MATCH,
                  11,
                  1000,
                  List.of(FacetRequest.byValue("k"))),
              250));

  @Test
  void everyMessageArrivesAsItLeftHoweverItsBytesAreCut() {
    List<Message> messages =
        List.of(
            SEARCH,
            new Message.Found(
                -1,
                new Findings(
                    List.of(MATCH),
                    5,
                    List.of(new Counts(new byte[] {0, 1, 120, 0, 0, 0, 0, 0, 0, 0, 2})))),
            new Message.Found(6, new Answer.Texts(List.of(List.of("a"), List.of()))),
            new Message.Failure(2, ErrorCode.OVERLOADED, "busy"),
            new Message.Gone(3),
            new Message.Behind(5),
            new Message.Ping(4));
    EmbeddedChannel server = new EmbeddedChannel(MessageCodec.forServer());
    for (byte next :
        Bytes.concat(messages.stream().map(MessageCodecTest::encode).toArray(byte[][]::new))) {
      server.writeInbound(Unpooled.wrappedBuffer(new byte[] {next}));
    }
    assertThat(server.inboundMessages()).containsExactlyElementsOf(messages);
  }

  /** Old clients and servers depend on these bytes. A change needs a new protocol version. */
  @Test
  void thisVersionStaysAsItIs() {
    assertThat(HexFormat.of().formatHex(encode(SEARCH)))
        .isEqualTo(
            "0000004e0202000000070104030402000a00010101744000000003612062010108016e0102010600"
                + "73636f7265010108e69db1e4baac2f37030301ffffffffffffffffff010002000be80701016b0000fa01");
  }

  @Test
  void anotherVersionIsReportedUnderItsRequestId() {
    byte[] frame = encode(SEARCH);
    frame[4] = 9;
    assertThat(decode(frame))
        .isEqualTo(
            new Message.Unreadable(7, "protocol version 9 was sent to a peer that speaks 2"));
  }

  @Test
  void anotherProtocolIsRefusedAtItsFirstBytes() {
    assertThatThrownBy(() -> decode("GET / HTTP/1.1\r\n".getBytes(UTF_8)))
        .isInstanceOf(CorruptedFrameException.class);
  }

  @Property(seed = "1", tries = 3000)
  void aDamagedBodyIsAMessageAndNeverAnException(@ForAll Random random) {
    byte[] frame = encode(SEARCH);
    for (int i = random.nextInt(4); i >= 0; i--) {
      frame[10 + random.nextInt(frame.length - 10)] = (byte) random.nextInt();
    }
    assertThat(decode(frame).id()).isEqualTo(7);
  }

  private static byte[] encode(Message message) {
    EmbeddedChannel client = new EmbeddedChannel(MessageCodec.forClient());
    client.writeOutbound(message);
    ByteBuf frame = client.readOutbound();
    try {
      return ByteBufUtil.getBytes(frame);
    } finally {
      frame.release();
    }
  }

  private static Message decode(byte[] frame) {
    EmbeddedChannel server = new EmbeddedChannel(MessageCodec.forServer());
    server.writeInbound(Unpooled.wrappedBuffer(frame));
    return server.readInbound();
  }
}
