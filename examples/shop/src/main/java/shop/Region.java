package shop;

public enum Region { HOME, NEIGHBOUR, OVERSEAS }
