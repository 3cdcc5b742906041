package shop;

import java.math.BigDecimal;
import java.time.LocalDate;

public record Receipt(BigDecimal total, LocalDate arrival, String text) {}
