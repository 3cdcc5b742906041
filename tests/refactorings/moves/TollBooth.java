import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

// moves: charge() refund() balance fees
// moves: remember() recall() history
// moves: greet()
// moves: stamp() prefix serial
// moves: later() charge() refund() balance fees
// refused: describe() => is not final
// refused: register() => `this`
// refused: richerThan() balance => another object
// refused: ticket() => inner class
// refused: lane() width => constant
public class TollBooth<T> {
    private final String name;
    private final Map<String, Integer> fees = new HashMap<>();
    private int balance = 5;
    /** What passed. */
    private final List<T> history = new ArrayList<>();
    private final String prefix;
    private long serial;
    private final int width = 3;
    private String mood = "calm";

    TollBooth(String name, long serial) {
        this.prefix = name.trim();
        this.serial = serial;
        this.name = name;
        fees.put("car", 2);
    }

    TollBooth() {
        this(" plain ", 1);
    }

    public int charge(String kind) {
        balance += fees.getOrDefault(kind, 1);
        return this.balance;
    }

    void refund(int balance) {
        this.balance -= balance;
    }

    private Supplier<Integer> later() {
        return new Supplier<Integer>() {
            @Override
            public Integer get() {
                return TollBooth.this.balance + this.hashCode() * 0;
            }
        };
    }

    private void remember(T vehicle) {
        history.add(vehicle);
    }

    protected T recall() {
        return history.get(0);
    }

    private String greet() {
        return "Welcome to " + name;
    }

    private String stamp() {
        return prefix + serial++;
    }

    private String describe() {
        return mood;
    }

    private void register(List<Object> booths) {
        booths.add(this);
    }

    private boolean richerThan(TollBooth<?> other) {
        return balance > other.balance;
    }

    private int lane() {
        return width;
    }

    private Ticket ticket() {
        return new Ticket();
    }

    class Ticket {
        String text() {
            return stamp() + TollBooth.this.stamp() + balance;
        }
    }

    String day(T vehicle, TollBooth<T> rival) {
        remember(vehicle);
        rival.remember(vehicle);
        mood = "busy";
        List<Object> booths = new ArrayList<>();
        register(booths);
        byte narrow = width;
        Supplier<String> stamps = this::stamp;
        return greet() + stamps.get() + describe() + richerThan(rival) + rival.balance + ticket().text() + narrow
            + lane() + later().get() + (booths.get(0) == this) + rival.history;
    }

    public static void main(String[] arguments) {
        TollBooth<String> booth = new TollBooth<>("east", 40);
        booth.refund(booth.charge("car") / 2);
        System.out.println(booth.day("van", new TollBooth<>()) + booth.recall());
    }
}
