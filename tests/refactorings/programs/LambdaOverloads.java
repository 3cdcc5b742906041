import java.util.concurrent.Callable;
import java.util.function.*;

@SuppressWarnings("overloads")
public class LambdaOverloads {
    static String on(Consumer<String> action) { return "consumer"; }
    static String on(Predicate<String> test) { return "predicate"; }
    static String run(Runnable task) { return "runnable"; }
    static String run(Callable<Object> task) throws Exception { return "callable" + task.call(); }
    static String get(IntSupplier value) { return "int"; }
    static String get(Supplier<Integer> value) { return "boxed"; }
    public static void main(String[] args) throws Exception {
        System.out.println(on(word -> args.length > 0 && args[0].isEmpty()));
        System.out.println(run(() -> { Thread.sleep(0); return args.length > 0 || args == null; }) + run(() -> { if (args.length > 0) return; args.clone(); }));
        System.out.println(get(() -> { Integer n = args.length; return n; }) + get(() -> { int n = args.length; return n; }));
    }
}
