import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

// moves: prüfe() größe() stapel maß
// moves: kind() area()
// moves: report()
// refused: unused() => nothing calls
// refused: injected() spare => nothing sets
// refused: peek() => private
// refused: narrow() code => would need a cast
@SuppressWarnings("unchecked")
public final class ZollAmt
{
	sealed interface Parcel permits Box, Tube {}
	record Box(int side) implements Parcel {}
	private record Tube(int length) implements Parcel {}

	private static final class Seal
	{
		int number = 9;
	}

	private static final Seal SEAL = new Seal();
	private final Deque<String> stapel;
	private final int maß[];
	private final byte code;
	private Object spare;

	ZollAmt(int... maß)
	{
		this.maß = maß;
		stapel = new ArrayDeque<>();
		code = 3;
	}

	@SuppressWarnings("cast") public
	int prüfe(final String wäre,
	          Object... rest)
	{
		stapel.push((String) wäre);
		return größe() + rest.length;
	}

	private int größe() { return stapel.size() + maß[0]; }

	private String kind(Parcel parcel)
	{
		return switch (parcel)
		{
			case Box(int side) when side > 1 -> "box " + area(new Box(side));
			case Box box -> "tiny";
			case Tube tube -> "tube " + tube.length();
		};
	}

	private int area(Box box) { return box.side() * box.side(); }

	private <T> String report(Object value,
	                          String title)
	{
		Function<Object, T> cast = o -> (T) o;
		return title + String.format("""
		                             %s
		                               end""", cast.apply(value));
	}

	private void unused() {}

	private Object injected() { return spare; }

	private int peek() { return SEAL.number; }

	private byte narrow() { return code; }

	String all()
	{
		return kind(new Box(2)) + kind(new Tube(1)) + this.<String>report("x", "ü") + injected() + peek() + narrow();
	}

	public static void main(String[] arguments)
	{
		ZollAmt amt = new ZollAmt(4);
		System.out.println(amt.prüfe("a", 1, 2) + amt.all() + amt.größe());
	}
}
