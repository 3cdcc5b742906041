package shop;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A shopping cart whose checkout has grown with every campaign. */
public class Cart {
    private final List<Item> items = new ArrayList<>();
    private final Set<Coupon> coupons = new HashSet<>();
    private final Warehouse warehouse;

    public Cart(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    public void add(Item item) {
        items.add(item);
    }

    public void redeem(Coupon coupon) {
        coupons.add(coupon);
    }

    public Receipt checkout(Customer customer, Region region, LocalDate today) {
        // Check the order
        if (items.isEmpty()) {
            throw new IllegalStateException("The cart is empty");
        }
        for (Item item : items) {
            if (item.quantity() <= 0 || item.price().signum() < 0) {
                throw new IllegalArgumentException("Bad line for " + item.name());
            }
            if (item.category() == Category.WINE) {
                if (customer.birthday() == null || customer.birthday().plusYears(18).isAfter(today)) {
                    throw new IllegalStateException(customer.name() + " may not buy " + item.name());
                } else if (region == Region.OVERSEAS) {
                    throw new UnsupportedOperationException("We cannot send " + item.name() + " overseas");
                }
            }
            if (item.category() != Category.DOWNLOAD && warehouse.stock(item.name()) < item.quantity()) {
                if (!customer.member() || warehouse.nextDelivery(item.name()).isAfter(today.plusDays(14))) {
                    throw new IllegalStateException(item.name() + " is sold out");
                }
            }
        }

        Map<Category, BigDecimal> subtotals = new HashMap<>();
        for (Item item : items) {
            BigDecimal amount = item.price().multiply(BigDecimal.valueOf(item.quantity()));
            if (item.quantity() >= 12 && item.category() == Category.WINE) {
                amount = amount.multiply(new BigDecimal("0.90"));
            } else if (item.quantity() >= 3 && item.category() == Category.BOOK) {
                amount = amount.subtract(item.price().multiply(BigDecimal.valueOf(item.quantity() / 3)));
            } else if (item.category() == Category.FOOD && today.getDayOfWeek() == DayOfWeek.SATURDAY) {
                if (warehouse.stock(item.name()) > 100 && customer.member()) {
                    amount = amount.multiply(new BigDecimal("0.80"));
                } else if (warehouse.stock(item.name()) > 100) {
                    amount = amount.multiply(new BigDecimal("0.95"));
                }
            }
            subtotals.merge(item.category(), amount, BigDecimal::add);
        }
        BigDecimal subtotal = subtotals.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);

        BigDecimal discount = BigDecimal.ZERO;
        for (Coupon coupon : coupons) {
            if (coupon.expires().isBefore(today) || (coupon.membersOnly() && !customer.member())) {
                continue;
            }
            BigDecimal base = coupon.category() == null ? subtotal : subtotals.get(coupon.category());
            if (base != null && base.compareTo(coupon.minimum()) >= 0) {
                if (coupon.percent() > 0) {
                    BigDecimal saving = base.multiply(BigDecimal.valueOf(coupon.percent())).movePointLeft(2);
                    if (coupon.amount() != null && saving.compareTo(coupon.amount()) > 0) {
                        saving = coupon.amount();
                    }
                    discount = discount.max(saving);
                } else if (coupon.amount() != null) {
                    discount = discount.add(coupon.amount().min(base));
                }
            }
        }
        if (customer.birthday() != null && customer.birthday().getDayOfYear() == today.getDayOfYear()) {
            discount = discount.add(customer.member() ? BigDecimal.TEN : BigDecimal.ONE);
        }
        discount = discount.min(subtotal);

        BigDecimal shipping = BigDecimal.ZERO;
        int grams = 0;
        boolean fragile = false;
        for (Item item : items) {
            if (item.category() != Category.DOWNLOAD) {
                grams += item.grams() * item.quantity();
                fragile = fragile || item.category() == Category.WINE;
            }
        }
        if (grams > 0) {
            if (region == Region.HOME) {
                if (!customer.member() && subtotal.compareTo(new BigDecimal("50")) < 0) {
                    shipping = grams > 2000 ? new BigDecimal("6.90") : new BigDecimal("3.90");
                }
            } else if (region == Region.NEIGHBOUR) {
                shipping = new BigDecimal("9.90").add(BigDecimal.valueOf(Math.max(0, grams - 2000) / 1000));
            } else {
                shipping = new BigDecimal("19.90").add(BigDecimal.valueOf(4L * (grams / 1000)));
                if (grams > 30000) {
                    throw new IllegalStateException("Too heavy to send overseas: " + grams + " g");
                }
            }
            if (fragile && (region != Region.HOME || grams > 10000)) {
                shipping = shipping.add(new BigDecimal("4.50"));
            }
        }

        BigDecimal tax = BigDecimal.ZERO;
        for (Map.Entry<Category, BigDecimal> entry : subtotals.entrySet()) {
            int percent = 0;
            if (region == Region.HOME || (region == Region.NEIGHBOUR && customer.taxNumber() == null)) {
                if (entry.getKey() == Category.FOOD || entry.getKey() == Category.BOOK) {
                    percent = region == Region.HOME ? 7 : 10;
                } else {
                    percent = region == Region.HOME ? 19 : 21;
                }
            } else if (entry.getKey() == Category.DOWNLOAD && customer.taxNumber() == null) {
                percent = 15;
            }
            if (percent > 0 && subtotal.signum() > 0) {
                BigDecimal share = discount.multiply(entry.getValue()).divide(subtotal, 4, RoundingMode.HALF_UP);
                tax = tax.add(entry.getValue().subtract(share).multiply(BigDecimal.valueOf(percent)).movePointLeft(2));
            }
        }

        LocalDate arrival = today;
        for (Item item : items) {
            if (item.category() != Category.DOWNLOAD) {
                LocalDate ready = today;
                if (warehouse.stock(item.name()) < item.quantity()) {
                    ready = warehouse.nextDelivery(item.name());
                }
                ready = ready.plusDays(region == Region.HOME ? 2 : region == Region.NEIGHBOUR ? 4 : 12);
                while (ready.getDayOfWeek() == DayOfWeek.SUNDAY || warehouse.isClosed(ready)) {
                    ready = ready.plusDays(1);
                }
                if (ready.isAfter(arrival)) {
                    arrival = ready;
                }
            }
        }

        StringBuilder text = new StringBuilder("Thank you, " + customer.name() + "\n");
        for (Item item : items) {
            text.append(String.format(Locale.ROOT, "%3d x %-24s %8.2f%n", item.quantity(), item.name(), item.price()));
            if (item.category() != Category.DOWNLOAD) {
                warehouse.reserve(item.name(), item.quantity());
            }
        }
        if (discount.signum() > 0) {
            text.append(String.format(Locale.ROOT, "%-30s %8.2f%n", "You saved", discount));
        }
        if (shipping.signum() > 0) {
            text.append(String.format(Locale.ROOT, "%-30s %8.2f%n", "Shipping", shipping));
        }
        BigDecimal total = subtotal.subtract(discount).add(shipping).add(tax).setScale(2, RoundingMode.HALF_UP);
        items.clear();
        coupons.clear();
        return new Receipt(total, arrival, text.toString());
    }
}
