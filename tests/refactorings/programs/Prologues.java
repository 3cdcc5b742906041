public class Prologues {
    static class Base { Base(boolean wide, Runnable hook) { hook.run(); } }
    static class Box extends Base {
        final int size;
        int spare;
        Box(int size) {
            if (size < 0 || size > 99) throw new IllegalArgumentException();
            int doubled = size * 2;
            this.spare = doubled;
            super(size > 1 && doubled < 9, () -> { System.out.println(doubled); });
            this.size = size + spare;
        }
    }
    record Span(int from, int to, String... tags) {
        Span {
            if (from > to) { int swap = from; from = to; to = swap; }
            if (tags.length == 0 && from > 0) { tags = new String[] {"none"}; }
        }
    }
    public static void main(String[] args) {
        System.out.println(new Box(2).size + " " + new Span(3, 1).from() + new Span(3, 1).tags()[0]);
    }
}
