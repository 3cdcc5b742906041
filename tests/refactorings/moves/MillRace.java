import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

// moves: Wheel: get() size() paddles
// moves: Sacks: heaviest()
// moves: Stone: grind()
// moves: Grade: label()
// refused: Wheel: changes() => modCount
// refused: Wheel: isBare() => isEmpty()
// refused: Stone: turn() grind() turns => serializable
// refused: Sluice: open() level => reflection
// refused: Sluice: kind() => getClass()
/** Inherited names, stored forms and reflection. */
public class MillRace {
    static class Wheel extends AbstractList<Integer> {
        private final int[] paddles = {4, 5};

        @Override
        public Integer get(int index) {
            return paddles[index];
        }

        @Override public int size() {
            return paddles.length;
        }

        int changes() {
            return modCount;
        }

        boolean isBare() {
            return isEmpty();
        }
    }

    static class Sacks extends TreeMap<String, Integer> {
        private static final long serialVersionUID = 1;

        private static String heaviest(Map<String, Integer> sacks) {
            return sacks.entrySet().stream().max(Map.Entry.comparingByValue()).map(e -> new SimpleEntry<>(e)).get().getKey();
        }

        String top() {
            put("rye", 3);
            return heaviest(this);
        }
    }

    static class Stone implements Serializable {
        private static final long serialVersionUID = 1;
        private int turns;

        int turn() {
            return ++turns + grind(2);
        }

        private int grind(int grains) {
            return grains * grains;
        }
    }

    static class Sluice {
        private volatile int level;

        int open() {
            return ++level;
        }

        String kind() {
            return getClass().getSimpleName();
        }

        int raise() {
            return AtomicIntegerFieldUpdater.newUpdater(Sluice.class, "level").addAndGet(this, 2);
        }
    }

    enum Grade {
        FINE, COARSE;

        private static String label(Grade grade) {
            return switch (grade) {
                case FINE -> "fine of " + values().length;
                case COARSE -> FINE.name();
            };
        }

        String shown() {
            return label(this);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Wheel wheel = new Wheel();
        Stone stone = new Stone();
        Sluice sluice = new Sluice();
        System.out.println(wheel + "" + wheel.changes() + wheel.isBare() + new Sacks().top() + stone.turn());
        new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(stone);
        System.out.println(sluice.open() + sluice.kind() + sluice.raise() + Grade.FINE.shown() + Grade.COARSE.shown());
    }
}
