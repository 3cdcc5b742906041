public class PublicConstructor {
    private final int[] cells;
    int filled;
    public PublicConstructor(int size) {
        if (size > 0) { cells = new int[size]; } else { cells = new int[1]; }
        if (size > 1 && cells.length > 1) { grow(); filled++; }
    }
    PublicConstructor() {
        if (filled == 0) { cells = null; } else { cells = new int[filled]; }
    }
    public void grow() { filled += cells.length; }
    public static void main(String[] args) {
        System.out.println(new PublicConstructor(2).filled + new PublicConstructor().filled);
    }
}
