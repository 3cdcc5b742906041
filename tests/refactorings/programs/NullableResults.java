import java.lang.annotation.*;
import java.util.*;

public class NullableResults {
    @Target(ElementType.TYPE_USE) @interface Nullable {}
    @Target(ElementType.LOCAL_VARIABLE) @interface NonNull {}
    @Target(ElementType.PARAMETER) @interface Body {}
    static Map.@Nullable Entry<String, int @Nullable []> find(@Body @Nullable String key, int @Nullable [] values) {
        @NonNull String name = key + "!";
        @Nullable String spare;
        if (values == null) return new AbstractMap.SimpleEntry<>(name, null);
        spare = name;
        return Map.entry(spare, values);
    }
    public static void main(String[] args) {
        System.out.println(find("a", null) + find("b", new int[0]).getKey());
    }
}
