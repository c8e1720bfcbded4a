package io.waveplan.report.html;

import java.util.List;

/**
 * Boxes, and arrows between them, which one template turns into SVG. An arrow always leads from what is needed to what
 * needs it.
 */
public record Drawing(int width, int height, List<Box> boxes, List<Arrow> arrows, List<Caption> captions) {

    /** A label in its place. */
    public record Box(BoxLabel label, int x, int y, int width, int height) {
        private static final int PADDING = 22;
        private static final int WIDEST_CENTRED = 90;

        /** Whether it has room for no more than a number and a word. */
        public boolean isSmall() {
            return width <= WIDEST_CENTRED;
        }

        public String text() {
            return isSmall() ? label.text() : BoxLabel.shortened(label.text(), (width - PADDING) * 10 / 74);
        }

        public String note() {
            return isSmall() ? label.note() : BoxLabel.shortened(label.note(), (width - PADDING) * 10 / 58);
        }

        int middleY() {
            return y + height / 2;
        }
    }

    /**
     * Two SVG paths.
     *
     * @param cssClass classes of the style sheet
     * @param waveNumbers the numbers of the two waves that it joins on the map, for its script
     */
    public record Arrow(String line, String head, String cssClass, List<Integer> waveNumbers) {
        static final int HEAD = 7;

        /** A head whose tip is at the given point, and points to the right (1) or the left (-1). */
        static String headAt(int x, int y, int direction) {
            return "M" + x + " " + y + "l" + (-direction * HEAD) + " -4v8z";
        }

        static String headDownAt(int x, int y) {
            return "M" + x + " " + y + "l-4 " + -HEAD + "h8z";
        }
    }

    /** Words above or below a column, by their centre. */
    public record Caption(String text, int x, int y) {}
}
