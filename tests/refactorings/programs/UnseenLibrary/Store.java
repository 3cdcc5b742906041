import java.util.List;

record Store(List<String> items) {
    String name() { return "store"; }
    void each(Widget.Visitor<String> visitor) throws Widget.Failure { visitor.visit(items.get(0)); }
}
