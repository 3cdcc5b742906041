public class MisleadingNames {
    enum Level { low, high }
    static int count = 1;
    interface Sized { int size = 9; int get(); }
    static int measure(Level level, int size) {
        int low = count, count = 5, yield = 2;
        switch (level) { case low -> count += low; default -> { } }
        low: for (int high = 0; high < 2; high++) { if (high == yield) break low; MisleadingNames.count += high; }
        Sized inherited = new Sized() { public int get() { return size + 1; } };
        return count + size + inherited.get();
    }
    public static void main(String[] args) {
        System.out.println(measure(Level.low, 3) + " " + measure(Level.high, 4));
    }
}
