import java.util.ArrayList;
import java.util.List;

// moves: Aviary: sing() SONGS OPENING
// moves: Aviary: perch() first second
// refused: Aviary: feed() perch() first second third seeds => another order
// refused: Chick: weigh() grams => before its fields are set
// refused: Early: count() seen => while they are being initialised
// refused: Flock: size() birds => cloneable
// refused: Owl: hoot() call() => override
// refused: Owl: nest() => initialise
/** The order of initialisation, copies and overriding. */
public class DawnChorus {
    static String say(String word) {
        System.out.print(word + " ");
        return word;
    }

    static class Aviary {
        private static final String OPENING = say("opening");
        private static final List<String> SONGS = new ArrayList<>();

        static {
            SONGS.add("lark");
        }

        private final String first = say("first");
        private final String second = say("second");
        private final String between = say("between");
        private final String third = say("third");
        private int seeds;

        private static String sing() {
            return OPENING + SONGS;
        }

        private String perch() {
            return first + second;
        }

        private String feed() {
            return third + seeds++;
        }

        String visit() {
            return say("visit") + sing() + perch() + feed() + between;
        }
    }

    static class Egg {
        Egg() {
            hatch();
        }

        void hatch() {
        }
    }

    static class Chick extends Egg {
        private int grams;

        @Override
        void hatch() {
            weigh();
        }

        private int weigh() {
            return ++grams;
        }
    }

    static class Early {
        private static final int AT_ONCE = tally();
        private static int total = 10;
        private final int before = count();
        private int seen = 10;

        private int count() {
            return ++seen;
        }

        private static int tally() {
            return ++total;
        }

        String report() {
            return before + " " + count() + " " + AT_ONCE + " " + tally();
        }
    }

    static class Flock implements Cloneable {
        private int birds;

        int size() {
            return ++birds;
        }

        Flock copy() throws CloneNotSupportedException {
            return (Flock) clone();
        }
    }

    static class Owl {
        static {
            say("dusk");
        }

        String hoot() {
            return call() + call();
        }

        String call() {
            return "hoo";
        }

        private static String nest() {
            return "nest";
        }

        static class Watcher {
            static String look() {
                return nest();
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        System.out.println(new Aviary().visit() + new Early().report());
        Chick chick = new Chick();
        chick.hatch();
        System.out.println(chick.grams);
        Flock flock = new Flock();
        flock.copy().size();
        System.out.println(flock.size() + say(Owl.Watcher.look()));
        System.out.println(new Owl() {
            @Override
            String call() {
                return "twit";
            }
        }.hoot());
    }
}
