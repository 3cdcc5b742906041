- id: rehint
  name: rehint
  description: Fails if the commit makes a Java class a refactoring candidate, or makes a candidate worse.
  entry: rehint check --hook
  language: python
  types: [java]
  require_serial: true
