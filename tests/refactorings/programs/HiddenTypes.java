import java.util.*;

public class HiddenTypes {
    static class Bag<T extends Number> { List<T> items = new ArrayList<>(); List<T> all() { return items; } }
    @SuppressWarnings({"rawtypes", "serial"}) static class Loose extends ArrayList {}
    static List<String> same(List<String> list) { return list; }
    static String kind(Object value) { return "object"; }
    static String kind(String value) { return "string"; }
    static void bounded(Bag<?> bag) {
        var numbers = bag.all();
        for (Number number : numbers) System.out.println(number);
    }
    @SuppressWarnings("unchecked")
    static void erased(Loose loose) {
        var list = same(loose);
        System.out.println(loose.add("a") + kind(list.get(0)));
    }
    public static void main(String[] args) {
        var secret = Vault.open();
        var code = Vault.code("a");
        System.out.println(kind(secret) + kind(code));
        bounded(new Bag<Integer>()); erased(new Loose());
    }
}

class Vault {
    private static class Secret {}
    static Secret open() { return new Secret(); }
    private static String code(String hint) { return hint; }
    static Object code(Object hint) { return hint; }
}
