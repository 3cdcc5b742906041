import java.io.*;
import java.util.*;

public class GenericThrows {
    interface Task<X extends Exception> { void run() throws X; }
    static <X extends Exception> void attempt(Task<X> task) throws X { task.run(); }
    @SuppressWarnings("unchecked")
    static <X extends RuntimeException, T> T fail(Object cause) throws X {
        System.out.println("failing");
        throw (X) cause;
    }
    @SuppressWarnings("unchecked")
    static <X extends Exception> void raise(Object cause) throws X { throw (X) cause; }
    public static void main(String[] args) {
        try {
            attempt(() -> { System.out.println(Optional.of(1).orElseThrow(IllegalStateException::new)); });
            attempt(() -> { new StringReader("").read(); });
            Optional.empty().orElseThrow(() -> new FileNotFoundException());
        } catch (FileNotFoundException e) {
            System.out.println("missing");
        } catch (IOException e) {
            System.out.println("broken");
        }
    }
}
