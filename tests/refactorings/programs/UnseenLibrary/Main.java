import java.io.IOException;
import java.util.List;

public class Main extends Widget {
    int load(Store store) throws IOException {
        var name = store.name();
        try {
            open(name);
            store.each(item -> { System.out.println(item + label); });
        } catch (Failure | IllegalStateException e) {
            System.out.println(e.getMessage());
        }
        final int limit = LIMIT;
        switch (name.length()) { case limit: return 1; default: }
        while (FOREVER) { if (weight() < 1 || store.name().isEmpty()) return 2; }
    }
    void rethrow() throws Failure {
        try { check(); } catch (Exception e) { System.out.println("seen"); throw e; }
    }
    public static void main(String[] args) throws Exception {
        new Main().rethrow();
        System.out.println(new Main().load(new Store(List.of("a"))));
    }
}
