package io.nut.gateway;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.nut.core.ErrorCode;
import org.jspecify.annotations.Nullable;

/** Joins a request's body, and refuses one over the limit with an error in the API's form. */
final class BodyLimit extends HttpObjectAggregator {
  private static final int MAX_BYTES = 1 << 20;

  BodyLimit() {
    super(MAX_BYTES);
  }

  @Override
  protected @Nullable Object newContinueResponse(
      HttpMessage request, int limit, ChannelPipeline pipeline) {
    return HttpUtil.getContentLength(request, 0L) > limit
        ? null
        : super.newContinueResponse(request, limit, pipeline);
  }

  /** The rest of the body is read and dropped: closing now could cost the client the answer. */
  @Override
  protected void handleOversizedMessage(ChannelHandlerContext connection, HttpMessage request) {
    Reply refusal =
        Reply.error(
            HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
            ErrorCode.INVALID_REQUEST.label(),
            "the body is over the limit of 1 MB");
    connection
        .writeAndFlush(refusal.toResponse())
        .addListener(
            HttpUtil.is100ContinueExpected(request)
                ? ChannelFutureListener.CLOSE
                : ChannelFutureListener.CLOSE_ON_FAILURE);
  }
}
