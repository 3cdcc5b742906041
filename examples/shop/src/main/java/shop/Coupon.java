package shop;

import java.math.BigDecimal;
import java.time.LocalDate;

public record Coupon(
        Category category, int percent, BigDecimal amount, BigDecimal minimum, LocalDate expires, boolean membersOnly) {}
