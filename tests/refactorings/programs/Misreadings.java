public class Misreadings {
    static int f(int a, int b) {
        switch (a) { case 1: b++; }
        ++b;
        switch (a) { default -> b *= 2; }
        (a > b ? "a" : "b").length();
        int record = (a) - b, when = (b) + (a) * 2;
        if (a < b || record > (when)) { if ((a) - 1 < b) b += when; }
        return b + record;
    }
    public static void main(String[] args) {
        System.out.println(f(1, 2) + " " + f(5, 0));
    }
}
