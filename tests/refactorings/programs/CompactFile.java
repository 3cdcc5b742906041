import module java.base;

List<String> names = new ArrayList<>();
Runnable report = () -> { System.out.println(names); };

void main() throws IOException {
    var reader = new BufferedReader(new StringReader("a\nb"));
    for (String line; (line = reader.readLine()) != null; ) {
        if (!line.isEmpty() && names.size() < 5) { names.add(line); }
    }
    report.run();
}
