"""Java sources for the tests."""

from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples/shop"
CART_PATH = "src/main/java/shop/Cart.java"
CART = (EXAMPLE / CART_PATH).read_text()
SIMPLE_CART = "package shop;\n\npublic class Cart {\n    int total() {\n        return 0;\n    }\n}\n"


def paragraph(index):
    """Ten lines with three decisions, which only share `total` with the next paragraph."""
    return f"""
        int step{index} = rates.lookUp{index}(order.part({index}), total);
        if (step{index} > {index} && order.isOpen()) {{
            for (Line{index % 9} line : order.lines{index}(step{index})) {{
                total += line.price() * step{index};
            }}
        }} else {{
            audit.note("skipped {index}", step{index}, order.id());
        }}
        total = limits.clamp(total, step{index});
"""


def method(name, paragraphs):
    body = "".join(map(paragraph, paragraphs))
    return f"    int {name}(Order order) {{\n        int total = 0;\n{body}        return total;\n    }}\n"


def java_class(name, *methods, package="shop"):
    return f"package {package};\n\npublic class {name} {{\n" + "\n".join(methods) + "}\n"


def tangled(name, paragraphs=40, package="shop"):
    """With the default size, a candidate."""
    return java_class(name, method("price", range(paragraphs)), package=package)


def split(name, paragraphs=40, parts=2):
    """`tangled` after Extract Method."""
    size = paragraphs // parts
    helpers = [
        f"    private int part{at}(Order order, int total) {{\n"
        + "".join(map(paragraph, range(at, at + size)))
        + "        return total;\n    }\n"
        for at in range(0, paragraphs, size)
    ]
    calls = "".join(f"        total = part{at}(order, total);\n" for at in range(0, paragraphs, size))
    host = f"    int price(Order order) {{\n        int total = 0;\n{calls}        return total;\n    }}\n"
    return java_class(name, host, *helpers)


def small(name, value=0, package="shop"):
    return java_class(name, f"    int value() {{\n        return base{value} + {value};\n    }}\n", package=package)


def straight(name, steps):
    """A line of logic for each step, and no decision."""
    body = "".join(f"        total = step{step}(total, order);\n" for step in steps)
    return f"    void {name}(Order order, int total) {{\n{body}    }}\n"


def report(name, total="total", heading="Sales"):
    """Sixteen varied lines, within every limit."""
    return f"""    String {name}(List<Sale> sales, Writer out) {{
        StringBuilder text = new StringBuilder("{heading}");
        long {total} = 0;
        for (Sale sale : sales) {{
            if (sale.isVoid()) {{
                log.skip(sale.id());
                continue;
            }}
            {total} += sale.cents() * rates.of(sale.currency());
            text.append(sale.label().trim()).append(';');
        }}
        text.append(Money.format({total}, 2));
        out.write(text.toString());
        out.flush();
        return text.substring(1);
    }}
"""


OPERATORS = ("+=", "-=", "*=", "^=", "|=", "&=", "%=")


def methods(names, state, modifiers="", shift=0):
    """Each is 15 lines long, and a copy of no other."""
    return "".join(
        f"    {modifiers}int {name}(int n) {{\n"
        + "".join(f"        {state} {OPERATORS[(at + shift) % 7]} n{' + 1' * (step + shift)};\n" for step in range(12))
        + f"        return {state};\n    }}\n\n"
        for at, name in enumerate(names.split())
    )


def depot(group, header="public class Depot"):
    rest = "    private int day;\n\n" + methods("open", "day", shift=3) + methods("a b c", "n", "public ", shift=4)
    return f"{header} {{\n{group}{rest.rstrip()}\n}}\n"


COUPONS = "    private int coupons = 1;\n\n" + methods("addCoupon checkCoupon mergeCoupon", "coupons")
