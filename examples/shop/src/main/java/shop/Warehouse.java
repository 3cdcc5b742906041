package shop;

import java.time.LocalDate;
import java.time.MonthDay;
import java.util.HashMap;
import java.util.Map;

public class Warehouse {
    private final Map<String, Integer> stock = new HashMap<>();
    private final Map<String, LocalDate> deliveries = new HashMap<>();

    public void receive(String name, int quantity, LocalDate next) {
        stock.merge(name, quantity, Integer::sum);
        deliveries.put(name, next);
    }

    public int stock(String name) {
        return stock.getOrDefault(name, 0);
    }

    public void reserve(String name, int quantity) {
        stock.merge(name, -quantity, Integer::sum);
    }

    public LocalDate nextDelivery(String name) {
        return deliveries.getOrDefault(name, LocalDate.MAX);
    }

    public boolean isClosed(LocalDate day) {
        return MonthDay.from(day).equals(MonthDay.of(1, 1)) || MonthDay.from(day).equals(MonthDay.of(12, 25));
    }
}
