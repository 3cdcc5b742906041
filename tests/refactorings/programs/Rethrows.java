import java.io.*;
import java.util.stream.Stream;

public class Rethrows {
    static void widened(int n) {
        try {
            try { System.out.println(1 / n); }
            catch (Exception e) { if (n == 0) throw e; e = new Exception(e); System.out.println(e); }
        } catch (IOException e) { System.out.println("never"); } catch (Exception e) { System.out.println(e.getClass()); }
    }
    static void closing() throws IOException {
        try (var reader = new StringReader("a"); Closeable _ = () -> { throw new EOFException(); }) {
            System.out.println(reader.read());
        } catch (final EOFException | FileNotFoundException e) { System.out.println(e); }
    }
    public static void main(String[] args) throws IOException {
        widened(0); closing();
        System.out.println(Stream.of((Integer) null).mapToInt(n -> {
            try { return n; } catch (NullPointerException e) { return Integer.valueOf(7); }
        }).sum());
    }
}
