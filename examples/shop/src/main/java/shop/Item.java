package shop;

import java.math.BigDecimal;

public record Item(String name, Category category, BigDecimal price, int quantity, int grams) {}
