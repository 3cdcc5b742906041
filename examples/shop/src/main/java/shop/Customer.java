package shop;

import java.time.LocalDate;

public record Customer(String name, LocalDate birthday, boolean member, String taxNumber) {}
