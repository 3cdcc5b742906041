import java.util.function.IntUnaryOperator;

public class Initializers {
    enum Step {
        UP(n -> { return n + 1; }) { @Override int twice(int n) { n = super.twice(n); return n * 10; } },
        DOWN(n -> { if (n > 0 && n < 9) n--; return n; });
        final IntUnaryOperator move;
        Step(IntUnaryOperator move) { this.move = move; }
        int twice(int n) { return move.applyAsInt(move.applyAsInt(n)); }
    }
    enum Bare { ONE(switch (LIMIT) { case 3 -> { int n = LIMIT; yield n + 1; } default -> 0; }), ; Bare(int n) {} }
    interface Named { Runnable HELLO = () -> { System.out.println("hello"); }; default int size() { return hashCode() * 0; } }
    static final int LIMIT;
    static { int n = 1; n += 2; LIMIT = n; }
    int count;
    boolean isFresh = count == 0 && LIMIT > 0;
    { if (isFresh) { count = LIMIT; } }
    public static void main(String[] args) {
        Named.HELLO.run();
        System.out.println(Step.UP.twice(1) + " " + Step.DOWN.twice(5) + new Initializers().count + Bare.ONE + new Named() {}.size());
    }
}
