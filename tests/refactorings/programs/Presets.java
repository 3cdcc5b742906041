import java.util.function.IntSupplier;

/** Variables that may or may not still have the value that they were declared with. */
public class Presets {
    static int untouched(int n) {
        int count = 1;
        String trail = "";
        System.out.println(count + trail);
        if (n > 1) {
            count += n;
            trail += count;
        }
        count *= 2;
        return count + trail.length();
    }

    static int changedBefore(int n) {
        int count = 0;
        boolean seen = false;
        if (n > 1) {
            (count)++;
        }
        do {
            seen = !seen;
            count += seen ? 3 : 5;
        } while (--n > 0);
        return count;
    }

    static long inArms(int n) {
        long wide = 2;
        switch (n) {
            case 0:
                int step = 4;
                step += n;
                wide <<= step;
                break;
            default:
                step = 30;
                step += n;
                wide <<= step;
        }
        return wide;
    }

    static int aroundFailures(int n) {
        int stage = 0;
        try {
            stage += 1;
            System.out.println(6 / n);
        } catch (ArithmeticException e) {
            stage += 10;
        } finally {
            stage += 100;
        }
        IntSupplier later = () -> {
            int sum = 7;
            {
                int part = n + 1;
                sum += part;
            }
            return sum;
        };
        return stage + later.getAsInt();
    }

    public static void main(String[] arguments) {
        for (int n = 0; n < 4; n++) {
            System.out.println(untouched(n) + " " + changedBefore(n) + " " + inArms(n) + " " + aroundFailures(n));
        }
    }
}
