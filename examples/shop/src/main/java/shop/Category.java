package shop;

public enum Category { FOOD, WINE, BOOK, DOWNLOAD, OTHER }
