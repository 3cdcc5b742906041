public class ConstantStrings {
    static final int STEP = 2;
    public static void main(String[] args) {
        final String stem = "a";
        final int small = STEP + 1;
        int STEP = args.length;
        byte total = 1;
        System.out.println(stem + "b" == "ab");
        total += small;
        byte copy = small; System.out.println(copy + STEP + " " + total);
        System.out.println(new Object() { final int kept = small; byte narrow = kept; }.narrow);
    }
}
