class Widget {
    @SuppressWarnings("serial") static class Failure extends Exception {}
    interface Visitor<T> { void visit(T item) throws Failure; }
    static final int LIMIT = 3;
    static final boolean FOREVER = true;
    String label = "!";
    void open(String name) throws java.io.IOException {}
    void check() throws Failure {}
    double weight() { return 0.5; }
}
