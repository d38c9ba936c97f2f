package io.nut.bench;

import java.util.List;

/** Draws a scorecard: a bar for each ratio, and a tick at its target. */
final class Chart {
  private static final int LABELS = 290;
  private static final int BARS = 400;
  private static final int ROW = 22;
  private static final int TOP = 40;

  private Chart() {}

  static String toSvg(List<Scorecard.Row> rows) {
    double scale =
        BARS
            / rows.stream().mapToDouble(row -> Math.max(row.ratio(), row.target())).max().orElse(1);
    StringBuilder svg =
        new StringBuilder(
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
            <rect width="100%%" height="100%%" fill="white"/>
            <text x="10" y="22" font-weight="bold">Times as fast as OpenSearch. A tick marks the target, and a miss is orange.</text>
            """
                .formatted(LABELS + BARS + 60, TOP + ROW * rows.size() + 10));
    int top = TOP;
    for (Scorecard.Row row : rows) {
      svg.append(
          """
          <g transform="translate(%d %d)"><text x="-8" y="12" text-anchor="end">%s</text>\
          <rect width="%.0f" height="15" fill="%s"/><rect x="%.0f" y="-2" width="2" height="19"/>\
          <text x="%.0f" y="12">%.1f</text></g>
          """
              .formatted(
                  LABELS,
                  top,
                  row.measure(),
                  row.ratio() * scale,
                  row.isMet() ? "#5b9bd5" : "#ed9b40",
                  row.target() * scale,
                  Math.max(row.ratio(), row.target()) * scale + 8,
                  row.ratio()));
      top += ROW;
    }
    return svg.append("</svg>\n").toString();
  }
}
